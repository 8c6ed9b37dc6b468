import { fileURLToPath } from 'node:url'
import { Hono } from 'hono'
import { getMimeType } from 'hono/utils/mime'
import { build, defaultClientConditions } from 'vite'

/** Builds the page in memory and serves it, so that no request can name a file on the disk. */
export async function createPage(): Promise<Hono> {
  const built = await build({
    root: fileURLToPath(new URL('../page', import.meta.url)),
    configFile: false,
    logLevel: 'error',
    resolve: { conditions: ['@forerun/source', ...defaultClientConditions] },
    oxc: { jsx: { importSource: 'preact', development: false } },
    build: { write: false, sourcemap: true, target: 'esnext' },
  })
  const app = new Hono()
  for (const file of [built].flat().flatMap((each) => ('output' in each ? each.output : []))) {
    const body = file.type === 'chunk' ? file.code : Buffer.from(file.source)
    const headers = { 'content-type': getMimeType(file.fileName) ?? 'application/json' }
    const path = file.fileName === 'index.html' ? '/' : `/${file.fileName}`
    app.get(path, (c) => c.body(body, 200, headers))
  }
  return app
}
