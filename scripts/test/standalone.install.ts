// Uses the packed packages of the last commit on other runtimes, and in other frameworks. Both are
// large downloads, so they are installed here and not in the workspace.
import { cp, mkdir, mkdtemp, realpath, rm, writeFile } from 'node:fs/promises'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { pathToFileURL } from 'node:url'
import { build } from 'esbuild'
import { afterAll, beforeAll, describe, expect, test } from 'vitest'
import { userEnv } from '../src/user-env.js'
import { exec, root } from '../src/workspace.js'

const env = { ...userEnv(), NO_COLOR: '1', DENO_NO_UPDATE_CHECK: '1', DO_NOT_TRACK: '1' }
const fixture = (name) => join(import.meta.dirname, 'fixtures', name)
const shIn = (cwd) => (line) => exec('sh', ['-c', line], { cwd, env })
let temp, clone, installLine

beforeAll(async () => {
  temp = await realpath(await mkdtemp(join(tmpdir(), 'forerun-standalone-')))
  clone = join(temp, 'clone')
  await exec('git', ['clone', '--quiet', root, clone])
  installLine = (await shIn(clone)('npm run pack -- runner')).trim().split('\n').at(-1)
})
afterAll(() => rm(temp, { recursive: true, force: true }))

describe('runtimes', () => {
  // Each comes from its makers' own package.
  const PROGRAMS = 'bun@1.5.0 deno@2.9.6 workerd@1.20261211.1'
  // An old compatibility date, since apps keep theirs for years.
  const WORKERD_CONFIG = `using Workerd = import "/workerd/workerd.capnp";
const config :Workerd.Config = (services = [(name = "main", worker = (
  modules = [(name = "worker.js", esModule = embed "worker.js")],
  compatibilityDate = "2025-01-01",
))]);`
  let sh

  beforeAll(async () => {
    const app = join(temp, 'runtimes')
    const write = (file, text) => writeFile(join(app, file), text)
    await mkdir(app)
    await write('package.json', '{ "private": true, "type": "module" }')
    await cp(fixture('any-runtime.js'), join(app, 'program.js'))
    sh = shIn(app)
    await sh(`${installLine} ${PROGRAMS}`)

    const load = `import { main } from './program.js'\n`
    await write('main.js', `${load}console.log(await main())`)
    await write('worker.capnp', WORKERD_CONFIG)
    await build({
      stdin: {
        contents: `${load}export default { async test() { console.log(await main()) } }`,
        resolveDir: app,
      },
      bundle: true,
      format: 'esm',
      conditions: ['workerd', 'worker'],
      outfile: join(app, 'worker.js'),
    })
  })

  test.each([
    'bun --no-install main.js',
    'deno run --no-remote --no-lock --node-modules-dir=manual main.js',
    'workerd test worker.capnp',
  ])('%s', async (command) => {
    const expected = {
      parsed: [{ port: 'Tromsø' }],
      called: '3 hits',
      refused: 'invalid_arguments',
      ran: ['Looking for tides', '2 hits', 'Done.'],
      aborted: 'aborted',
    }
    expect(await sh(`node_modules/.bin/${command} 2>&1`)).toContain(JSON.stringify(expected))
  })
})

describe('frameworks', () => {
  const offline = `node --import tsx --import '${pathToFileURL(fixture('no-network.js'))}'`
  let sh

  beforeAll(async () => {
    const app = join(temp, 'frameworks')
    await cp(join(clone, 'examples/recipes/frameworks'), app, { recursive: true })
    sh = shIn(app)
    await sh(installLine)
  })

  test('the recipes type-check', async () => {
    expect(await sh('node_modules/.bin/tsc')).toBe('')
  })

  test('an attempt to reach the network fails the program', async () => {
    const program = `await fetch('http://127.0.0.1/').catch(() => {})`
    await expect(sh(`${offline} --input-type=module -e "${program}"`)).rejects.toThrow(
      'tried to reach',
    )
  })

  test.each(['langgraph.ts', 'mastra.ts'])('%s gets the progress and each result', async (file) => {
    const lines = (await sh(`MASTRA_TELEMETRY_DISABLED=1 ${offline} ${file}`)).split('\n')
    expect(lines.slice(0, 2)).toEqual([
      'progress call_1 { page: 1 }',
      'progress call_1 { page: 2 }',
    ])
    expect(lines.filter((line) => line.startsWith('result')).sort()).toEqual([
      'result "Berth 1 is booked for Ada."',
      'result "Berth 2 is booked for Ada."',
      expect.stringContaining('port: No such port'),
      expect.stringContaining('needs approval'),
      'result "High tide in Oslo is at 14:05."',
    ])
  })
})
