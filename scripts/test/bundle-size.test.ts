import { join } from 'node:path'
import { gzipSync } from 'node:zlib'
import { build } from 'esbuild'
import { expect, test } from 'vitest'
import { root } from '../src/workspace.js'

/** What is loaded with `import()` on first use is a file of its own in an app's bundle. */
const withoutLazyImports = {
  name: 'without-lazy-imports',
  setup: ({ onResolve }) =>
    onResolve({ filter: /./ }, ({ kind }) =>
      kind === 'dynamic-import' ? { external: true } : null,
    ),
}

test('run, defineAgent and defineTool load at most 45 KB at the start, gzipped', async () => {
  const { outputFiles } = await build({
    stdin: {
      contents: `export { run, defineAgent, defineTool } from '@forerun/runner'`,
      resolveDir: join(root, 'scripts'),
    },
    plugins: [withoutLazyImports],
    conditions: ['@forerun/source'],
    bundle: true,
    minify: true,
    format: 'esm',
    write: false,
  })
  expect(gzipSync(outputFiles[0].contents).length).toBeLessThanOrEqual(45_000)
})
