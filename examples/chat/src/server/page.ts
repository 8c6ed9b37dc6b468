import { readFile } from 'node:fs/promises'
import { basename } from 'node:path'
import { fileURLToPath } from 'node:url'
import { build } from 'esbuild'
import { Hono } from 'hono'
import { getMimeType } from 'hono/utils/mime'

const source = (name: string) => fileURLToPath(new URL(`../page/${name}`, import.meta.url))

/** Builds the page in memory and serves it. */
export async function createPage(): Promise<Hono> {
  const html = await readFile(source('index.html'), 'utf8')
  const { outputFiles } = await build({
    entryPoints: [source('main.tsx'), source('styles.css')],
    outdir: 'assets',
    write: false,
    bundle: true,
    minify: true,
    format: 'esm',
    jsx: 'automatic',
    conditions: ['@forerun/source', 'module'],
  })
  const app = new Hono()
  app.get('/', (c) => c.html(html))
  for (const { path, text } of outputFiles) {
    const headers = { 'content-type': getMimeType(path) ?? 'text/plain' }
    app.get(`/${basename(path)}`, (c) => c.body(text, 200, headers))
  }
  return app
}
