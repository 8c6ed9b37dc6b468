import { mkdtemp, readFile, rm } from 'node:fs/promises'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { gzipSync } from 'node:zlib'
import { build } from 'esbuild'
import { publint } from 'publint'
import { afterAll, beforeAll, describe, expect, test } from 'vitest'
import { exec, packagesOf, pnpm, root } from '../src/workspace.js'

const LAYERS = ['progressive-json', 'tool-context', 'hooks', 'runner']
let out

beforeAll(async () => {
  out = await mkdtemp(join(tmpdir(), 'forerun-pack-'))
  // Without scripts, because a rebuild would pull `dist` from under the other tests.
  await pnpm([
    '-r',
    '--filter',
    './packages/*',
    'pack',
    '--config.ignore-scripts=true',
    '--pack-destination',
    out,
  ])
}, 120_000)
afterAll(() => rm(out, { recursive: true }))

describe.each(packagesOf())('$id', ({ id, folder, manifest }) => {
  const tarball = () => join(out, `forerun-${id}-${manifest.version}.tgz`)

  test('packs well', async () => {
    const { buffer } = new Uint8Array(await readFile(tarball()))
    expect((await publint({ pack: { tarball: buffer }, level: 'warning' })).messages).toEqual([])
    const files = (await exec('tar', ['-tzf', tarball()])).split('\n')
    expect(files).toEqual(expect.arrayContaining(['package/README.md', 'package/LICENSE']))
    await exec(join(root, 'scripts/node_modules/.bin/attw'), [
      tarball(),
      '--profile',
      'esm-only',
      '--no-definitely-typed',
    ])
  })

  test('imports only what it declares, and only from beneath', async () => {
    const entryPoints = Object.values(manifest.exports).map((entry) => join(folder, entry.default))
    const { metafile } = await build({
      entryPoints,
      bundle: true,
      packages: 'external',
      write: false,
      outdir: out,
      metafile: true,
      format: 'esm',
    })
    const imported = Object.values(metafile.outputs).flatMap(({ imports }) =>
      imports.map(({ path }) => /^(@[^/]+\/)?[^/]+/.exec(path)[0]),
    )
    const declared = Object.keys({ ...manifest.dependencies, ...manifest.peerDependencies })
    expect(declared).toEqual(expect.arrayContaining(imported))
    const beneath = LAYERS.slice(0, LAYERS.includes(id) ? LAYERS.indexOf(id) : undefined)
    // These two serve threads to a page.
    if (id === 'ag-ui' || id === 'ai-sdk') beneath.push('threads')
    const siblings = declared.flatMap((name) => /^@forerun\/(.*)/.exec(name)?.[1] ?? [])
    expect(beneath).toEqual(expect.arrayContaining(siblings))
  })

  test('has an example that runs', async () => {
    expect(await exec(process.execPath, ['--import', 'tsx', join(folder, 'example.ts')])).not.toBe(
      '',
    )
  })
})

describe('in a browser', () => {
  // A Node built-in cannot be resolved for this platform, so it fails the build.
  const bundle = async (id) => {
    const entryPoints = [join(root, 'packages', id, 'dist/index.js')]
    const { outputFiles } = await build({
      entryPoints,
      bundle: true,
      minify: true,
      platform: 'browser',
      format: 'esm',
      write: false,
    })
    return outputFiles[0].text
  }

  test.each(LAYERS)('%s bundles with no Node built-ins', async (id) => {
    expect(await bundle(id)).not.toMatch(/\b(process\.(env|version|nextTick)|Buffer\.|require\()/)
  })

  test('the parser is within 4 KB, gzipped', async () => {
    expect(gzipSync(await bundle('progressive-json')).length).toBeLessThanOrEqual(4000)
  })
})
