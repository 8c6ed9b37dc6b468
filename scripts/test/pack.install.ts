// Follows docs/install.md and the tutorial, from a fresh clone of what is committed.
import { mkdir, mkdtemp, readFile, realpath, rm, writeFile } from 'node:fs/promises'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { afterAll, beforeAll, expect, test } from 'vitest'
import { userEnv } from '../src/user-env.js'
import { exec, packagesOf, pnpm, root } from '../src/workspace.js'

const env = userEnv()
const ALL = packagesOf().map(({ id }) => id)
const BRIDGES = ['openai-agents', 'temporal'].filter((id) => ALL.includes(id))
let temp, clone

beforeAll(async () => {
  temp = await realpath(await mkdtemp(join(tmpdir(), 'forerun-pack-')))
  clone = join(temp, 'my clone')
  await exec('git', ['clone', '--quiet', root, clone])
})
afterAll(() => rm(temp, { recursive: true, force: true }))

/** Gives the line that the command prints last. */
async function pack(...args) {
  const output = await exec('npm', ['run', 'pack', '--', ...args], { cwd: clone, env })
  return output.trim().split('\n').at(-1)
}

async function newApp(name, type = 'module') {
  const cwd = join(temp, name)
  await mkdir(cwd)
  await writeFile(join(cwd, 'package.json'), JSON.stringify({ name, private: true, type }))
  return {
    options: { cwd, env },
    sh: (line) => exec('sh', ['-c', line], { cwd, env }),
    write: (file, text) => writeFile(join(cwd, file), text),
  }
}

/** Loads every entry point of these packages, with `import` or `require`. */
async function expectToLoad(app, ids, load = 'await import') {
  const entries = packagesOf()
    .filter(({ id }) => ids.includes(id))
    .flatMap(({ manifest }) =>
      Object.keys(manifest.exports).map((at) => manifest.name + at.slice(1)),
    )
  await app.write(
    'load.js',
    `for (const name of ${JSON.stringify(entries)}) if (Object.keys(${load}(name)).length) console.log(name)`,
  )
  expect((await app.sh('node load.js')).trim().split('\n')).toEqual(entries)
}

test('the tutorial runs as it is written', async () => {
  const page = await readFile(join(clone, 'docs/tutorial.md'), 'utf8')
  const blocks = (kind) =>
    page
      .split(`\`\`\`${kind}\n`)
      .slice(1)
      .map((rest) => rest.split('```')[0])
  const [program] = blocks('ts')
  const early = blocks('text').find((block) => block.includes('early:'))
  const app = await newApp('tides')
  await app.sh(`npm install zod tsx && ${await pack('runner')}`)

  await app.write('app.ts', program)
  const waiting = await app.sh('npx tsx app.ts')
  await app.write('app.ts', program.replace(/^ {2}schema: .*\n/m, `$&${early}`))
  const sooner = await app.sh('npx tsx app.ts')

  for (const output of [waiting, sooner]) expect(output).toContain('{ page: 3 }\nAt 14:05.\n')
  expect(waiting).not.toContain('head start')
  expect(sooner).toMatch(/ok, \d+ ms head start/)
  await app.sh(await pack('runner', 'adapter-openai'))
  await expectToLoad(app, ['adapter-openai'])
})

test.each(BRIDGES)('%s installs with its printed line alone', async (id) => {
  const app = await newApp(id)
  await app.sh(await pack(id))
  await expectToLoad(app, [id])
})

test('a CommonJS project can require every package, and type-check that', async () => {
  const app = await newApp('commonjs', 'commonjs')
  // React is an optional peer, which only `@forerun/ai-sdk/react` needs.
  await app.sh(`${await pack(...ALL)} react typescript@5.8 @types/node@20`)
  await expectToLoad(app, ALL, 'require')

  await app.write(
    'app.ts',
    `import { defineAgent, run } from '@forerun/runner'
    import { scriptedModel } from '@forerun/runner/testing'
    export const agent = defineAgent({ name: 'a', model: scriptedModel(['Hi']) })
    void run(agent, 'Go').then(({ output }) => console.log(output))`,
  )
  const compile = 'npx tsc app.ts --module nodenext --strict --declaration --skipLibCheck'
  expect(await app.sh(`${compile} && node app.js`)).toBe('Hi\n')
})

test('after a version bump, npm refuses a sibling of the version before', async () => {
  const app = await newApp('mixed')
  const tarballsOf = (line) => line.match(/\S+\.tgz/g)
  const [oldParser] = tarballsOf(await pack('progressive-json', '--to', '../old'))
  await writeFile(join(clone, '.changeset/bump.md'), `---\n'@forerun/hooks': minor\n---\n\nBump.\n`)
  await pnpm(['exec', 'changeset', 'version'], { cwd: clone, env })
  const line = await pack('tool-context', '--to', '../new')

  const { version } = packagesOf(clone)[0].manifest
  expect(version).toMatch(/^0\./)
  await expect(app.sh(`npm install ${oldParser} ${tarballsOf(line)[1]}`)).rejects.toThrow(
    `peer @forerun/progressive-json@"${version}"`,
  )
  await app.sh(line)
  await expectToLoad(app, ['tool-context'])
})
