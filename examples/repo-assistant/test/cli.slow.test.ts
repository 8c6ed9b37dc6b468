import { once } from 'node:events'
import { readFileSync, writeFileSync } from 'node:fs'
import { createServer } from 'node:http'
import { join } from 'node:path'
import { startScriptedServer } from '@forerun/scripted-server'
import { expect, onTestFinished, test } from 'vitest'
import { folderWith, listing, start } from './helpers.js'

const FAST = ['--latency', '0']
const KEY = 'sk-test-0123456789abcdef'
const envFor = (baseURL) => ({ OPENAI_API_KEY: KEY, OPENAI_BASE_URL: baseURL })

async function serve(script) {
  const server = await startScriptedServer(script)
  onTestFinished(server.close)
  return server
}

test('the scripted run does real work, records, and replays', async () => {
  const cwd = folderWith({ 'src/a.js': '\nthrow new Error()' })
  const { code, stdout, stderr, tmp } = await start(['--latency', '5', '--record', 'run.json'], {
    cwd,
  }).ended
  expect({ code, stderr }).toEqual({ code: 0, stderr: '' })
  expect(stdout).toContain('scripted, not a real model')
  expect(stdout).toContain('5 ms added per file')
  expect(stdout).toMatch(
    /write_file notes.md: started early.*Without early start: .*With early start: .*▓/s,
  )
  expect(stdout).not.toContain('\x1b')
  const notes = /Wrote +(.*)/.exec(stdout)[1]
  expect(readFileSync(notes, 'utf8')).toContain('src/a.js: 2 lines, first match on line 2')
  expect(listing(tmp).map((path) => join(tmp, path))).toEqual([join(notes, '..'), notes])
  expect(listing(cwd)).toEqual(['run.json', 'src', join('src', 'a.js')])

  const replay = await start([...FAST, '--replay', 'run.json', '--out', 'new/out'], { cwd }).ended
  expect(replay.stdout).toMatch(/a replay of "scripted".*Without early start: /s)
  expect(replay.stdout).not.toContain('other results')
  expect(readFileSync(join(cwd, 'new/out/notes.md'))).toEqual(readFileSync(notes))
})

test.each([
  ['an empty folder', {}, 'I read 0 files'],
  ['a folder without a match', { 'dikt.txt': 'Blåbær' }, 'I read 1 file'],
])('the script also works on %s', async (_, files, expected) => {
  const { code, stdout } = await start([...FAST, '--dir', folderWith(files)]).ended
  expect(stdout).toContain(expected)
  expect(code).toBe(0)
})

test('a real model is asked once, its text stays text, and a changed folder is noted', async () => {
  const escapes = '\x1b]0;title\x07\x9b2J'
  const toolCalls = [
    { name: 'search', arguments: JSON.stringify({ query: escapes }) },
    { name: escapes, arguments: '{}' },
  ]
  const server = await serve({
    turns: [{ toolCalls }, { text: `Done${escapes}` }],
    tokensPerSecond: Infinity,
  })
  const cwd = folderWith()
  const question = `What's "$HOME" for?`
  const args = [...FAST, '--model', 'm1', '--record', 'run.json', question]
  const { code, stdout } = await start(args, { cwd, env: envFor(server.baseURL) }).ended
  expect(code).toBe(0)
  expect(server.requests).toHaveLength(2)
  expect(server.requests[0].body).toMatchObject({
    model: 'm1',
    messages: [{}, { content: question }],
  })
  expect(stdout).toContain('(a replay, with no new requests)')
  expect(stdout.replaceAll('\n', '')).not.toMatch(/\p{Cc}/u)
  expect(readFileSync(join(cwd, 'run.json'), 'utf8')).not.toContain(KEY)

  writeFileSync(join(cwd, 'new.txt'), escapes)
  const replay = await start([...FAST, '--replay', 'run.json'], { cwd }).ended
  expect(replay.stdout).toContain('The tools gave other results')
  expect(replay.code).toBe(0)
})

test.each([
  ['SIGINT', { code: 130, stderr: 'Stopped.\n' }],
  ['SIGKILL', { code: null }],
])('%s in mid-write leaves no file behind', async (signal, ending) => {
  const write = {
    name: 'write_file',
    arguments: JSON.stringify({ path: 'a.md', content: 'x'.repeat(100_000) }),
  }
  const server = await serve({ turns: [{ toolCalls: [write] }] })
  const out = folderWith()
  const { child, ended } = start(['--model', 'm', '--out', out], { env: envFor(server.baseURL) })
  await new Promise((resolve) =>
    child.stdout.on('data', (text) => /\d bytes?/.test(text) && resolve()),
  )
  child.kill(signal)
  expect(await ended).toMatchObject(ending)
  expect(listing(out)).toEqual([])
})

async function expectFailure(args, expected, options) {
  const { code, stderr, tmp } = await start(args, options).ended
  expect(stderr).toMatch(/^Error: .*\n$/)
  expect(stderr).toMatch(expected)
  expect(stderr).not.toContain(KEY)
  expect(code).toBe(1)
  expect(listing(tmp)).toEqual([])
}

test.each([
  [['--modle', 'x'], "Unknown option '--modle'. See"],
  [['--latency', 'soon'], '--latency takes milliseconds'],
  [['Why?'], 'A question needs --model'],
  [['--model', 'm'], 'needs OPENAI_API_KEY'],
  [['--dir', 'missing'], 'There is no folder at'],
  [['--record', 'missing/run.json'], 'Cannot record to'],
  [['--replay', 'missing.json'], 'There is no such file'],
  [['--replay', 'cut.json'], 'The cassette is not valid JSON'],
])('%j fails in one line', (args, expected) =>
  expectFailure(args, expected, { cwd: folderWith({ 'cut.json': '{\n"format":' }) }),
)

test('a refused key or connection fails in one line, and spares an earlier cassette', async () => {
  const server = createServer((_, response) => {
    response.writeHead(401, { 'content-type': 'application/json' })
    response.end(JSON.stringify({ error: { message: `Incorrect key:\n${KEY}` } }))
  })
  await once(server.listen(0, '127.0.0.1'), 'listening')
  const cwd = folderWith({ 'run.json': 'earlier' })
  const options = { cwd, env: envFor(`http://127.0.0.1:${server.address().port}/v1`) }
  const args = ['--model', 'm', '--record', 'run.json']
  await expectFailure(args, '401: Incorrect key', options).finally(() => server.close())
  await expectFailure(args, /Cannot reach.*ECONNREFUSED/, options)
  expect(readFileSync(join(cwd, 'run.json'), 'utf8')).toBe('earlier')
})

test('--help explains every option', async () => {
  const { code, stdout } = await start(['--help']).ended
  for (const name of [
    '--dir',
    '--out',
    '--model',
    '--record',
    '--replay',
    '--latency',
    'OPENAI_BASE_URL',
  ]) {
    expect(stdout).toContain(name)
  }
  expect(code).toBe(0)
})
