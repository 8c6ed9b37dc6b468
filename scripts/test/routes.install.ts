// Installs what is committed into apps outside the checkout, as the README tells users to.
import { cp, mkdir, mkdtemp, readdir, readFile, realpath, rm, writeFile } from 'node:fs/promises'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { pathToFileURL } from 'node:url'
import { afterAll, beforeAll, describe, expect, test } from 'vitest'
import { planInstall } from '../src/install-plan.js'
import { userEnv } from '../src/user-env.js'
import { exec, packagesOf, pnpm, root } from '../src/workspace.js'

const MAIN_JOB = [
  'progressive-json',
  'tool-context',
  'hooks',
  'runner',
  'adapter-openai',
  'replay',
  'threads',
]
const readJson = async (...path) => JSON.parse(await readFile(join(...path), 'utf8'))
const env = userEnv()
let temp, clone

beforeAll(async () => {
  temp = await realpath(await mkdtemp(join(tmpdir(), 'forerun-install-')))
  clone = join(temp, 'clone')
  await exec('git', ['clone', '--quiet', root, clone])
  await exec('npm', ['run', 'build'], { cwd: clone, env })
})
afterAll(() => rm(temp, { recursive: true, force: true }))

async function newApp(name) {
  const cwd = join(temp, name)
  await mkdir(cwd)
  await writeFile(
    join(cwd, 'package.json'),
    JSON.stringify({ name, private: true, type: 'module' }),
  )
  return { cwd, env }
}

/** Copies the main example into an app, and gives what it needs beside Forerun. */
async function addMainJob({ cwd }) {
  const example = join(clone, 'examples/repo-assistant')
  await cp(join(example, 'src'), join(cwd, 'src'), { recursive: true })
  await cp(join(example, 'README.md'), join(cwd, 'README.md'))
  await cp(join(clone, 'examples/scripted-server/src'), join(cwd, 'server'), { recursive: true })
  const paths = { '@forerun/scripted-server': ['./server/index.ts'] }
  await writeFile(join(cwd, 'tsconfig.json'), JSON.stringify({ compilerOptions: { paths } }))
  const { dependencies } = await readJson(example, 'package.json')
  const pinned = async (name, from = example) =>
    `${name}@${(await readJson(from, 'node_modules', name, 'package.json')).version}`
  const others = Object.keys(dependencies).filter((name) => !name.startsWith('@forerun/'))
  return Promise.all([pinned('tsx', clone), ...others.map((name) => pinned(name))])
}

async function expectMainJobToRun(app) {
  const output = await exec(process.execPath, ['--import', 'tsx', 'src/main.ts'], app)
  expect(output).toMatch(/scripted/i)
  expect(output).toMatch(/ok, \d+ ms head start/)
}

async function expectToLoad(app, packages) {
  const entries = packages.flatMap(({ manifest }) =>
    Object.keys(manifest.exports).map((path) => manifest.name + path.slice(1)),
  )
  const script = `for (const name of ${JSON.stringify(entries)}) if (Object.keys(await import(name)).length) console.log(name)`
  const loaded = await exec(process.execPath, ['--input-type=module', '-e', script], app)
  expect(loaded.trim().split('\n')).toEqual(entries)
}

describe('from tarballs', () => {
  const tarball = (id) => {
    const { version } = packagesOf(clone).find((each) => each.id === id).manifest
    return join(temp, `forerun-${id}-${version}.tgz`)
  }

  beforeAll(() =>
    pnpm(
      [
        '-r',
        '--filter',
        './packages/*',
        'pack',
        '--config.ignore-scripts=true',
        '--pack-destination',
        temp,
      ],
      {
        cwd: clone,
        env,
      },
    ),
  )

  test('the main job runs', async () => {
    const app = await newApp('tarballs')
    await exec('npm', ['install', ...MAIN_JOB.map(tarball), ...(await addMainJob(app))], app)
    await expectMainJobToRun(app)
  })

  test('the parser alone installs nothing else, and can be required', async () => {
    const app = await newApp('parser')
    await exec('npm', ['install', tarball('progressive-json')], app)
    const { packages } = await readJson(app.cwd, 'package-lock.json')
    expect(Object.keys(packages)).toEqual(['', 'node_modules/@forerun/progressive-json'])
    const script = `JSON.stringify(require('@forerun/progressive-json').createProgressiveArgParser().push('{"a":1,'))`
    expect(JSON.parse(await exec(process.execPath, ['-p', script], app))).toEqual([
      { field: 'a', value: 1 },
    ])
  })

  test('all packages install together, and every entry point loads', async () => {
    const app = await newApp('everything')
    const all = packagesOf(clone)
    // React is an optional peer, which only `@forerun/ai-sdk/react` needs.
    await exec('npm', ['install', ...all.map(({ id }) => tarball(id)), 'react'], app)
    await expectToLoad(app, all)
  })
})

// One test for both, because each package from git installs and builds a checkout of its own.
test('from one commit of a git URL, the main job runs and the bridges load', async () => {
  const app = await newApp('git')
  const url = `git+${pathToFileURL(clone)}`
  const commit = (await exec('git', ['rev-parse', 'HEAD'], { cwd: clone })).trim()
  const { packages, peers } = planInstall([...MAIN_JOB, 'openai-agents', 'temporal'])
  const builds = [
    ...packages.map(({ manifest }) => `"${manifest.name}@${url}": true`),
    ...['esbuild: true', '"@swc/core": false', 'protobufjs: false'],
  ]
  await writeFile(join(app.cwd, 'pnpm-workspace.yaml'), `allowBuilds:\n  ${builds.join('\n  ')}\n`)
  const sources = packages.map(({ id }) => `${url}#${commit}&path:packages/${id}`)
  const nameOf = (spec) => spec.slice(0, spec.lastIndexOf('@'))
  const others = new Map([...peers, ...(await addMainJob(app))].map((spec) => [nameOf(spec), spec]))
  await pnpm(['add', ...sources, ...others.values()], app)
  await expectMainJobToRun(app)
  await expectToLoad(app, packages)
})

test('changeset version keeps the packages in step, below 1.0 and inside their peer ranges', async () => {
  const before = packagesOf(clone)
  const pending = (await readdir(join(clone, '.changeset'))).some((name) => name.endsWith('.md'))
  await pnpm(['exec', 'changeset', 'version'], { cwd: clone, env })
  const after = packagesOf(clone)
  const { version } = after[0].manifest
  expect(version).toMatch(/^0\./)
  expect(version !== before[0].manifest.version).toBe(pending)
  for (const [index, { manifest }] of after.entries()) {
    expect([manifest.version, manifest.peerDependencies]).toEqual([
      version,
      before[index].manifest.peerDependencies,
    ])
  }
})
