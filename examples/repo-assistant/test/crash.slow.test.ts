import { execFileSync } from 'node:child_process'
import { linkSync, statSync, writeFileSync } from 'node:fs'
import { readFile } from 'node:fs/promises'
import { join } from 'node:path'
import { pathToFileURL } from 'node:url'
import { expect, test } from 'vitest'
import { call, edit, gate, never, NODE, setUp, shell, until } from './chat-helpers.js'
import { folderWith, listing } from './helpers.js'

const GROW = edit('a.txt', 'tide', 'tide!')
const FILES = { 'a.txt': 'tide' }
/** Notes each start in `log`. The first time, it then runs until its chat is gone. */
const SLOW_ONCE = `const fs = require('fs')
  const isFirst = !fs.existsSync('log')
  fs.appendFileSync('log', 'ran\\n')
  if (isFirst) setInterval(() => console.log('working'), 20)
  else console.log('all passed')`
const SLOW = `${NODE} slow.cjs`

/** Kills a chat that has made one edit, and is waiting for the model's next turn. */
async function killedAfterEdit(...later) {
  const place = await setUp([GROW, () => never, ...later], FILES)
  const user = place.chat()
  user.type('Grow it, på én gång')
  await until(() => place.requests.length === 2)
  await user.kill()
  return place
}

test('killed in mid-stream, a staged edit has changed nothing, and the model is asked again', async () => {
  const { chat, read, requests, cwd } = await setUp(
    [{ ...GROW, endsAfter: never }, GROW, 'Grown'],
    FILES,
  )
  const user = chat()
  user.type('Grow it')
  await user.sees(/edit a.txt: \d+ character/)
  await user.kill()
  expect([listing(cwd), read('a.txt')]).toEqual([['a.txt'], 'tide'])

  expect((await chat().leave()).stdout).toMatch(/has not ended.*Grown/s)
  expect(requests[1]).toEqual(requests[0])
  expect(read('a.txt')).toBe('tide!')
})

test('killed after an edit, it goes on without making the edit again', async () => {
  const { chat, read, requests, saved } = await killedAfterEdit('Grown')
  expect(await chat().leave()).toMatchObject({ code: 0, stderr: '' })
  expect(requests[2]).toEqual(requests[1])
  expect(read('a.txt')).toBe('tide!')
  expect(saved()).toEqual(['conversation-1.db'])
})

test('killed at a question, it asks again', async () => {
  const { chat, read, requests } = await setUp([shell('echo x >> log'), 'Logged'])
  const first = chat()
  first.type('Log it')
  await first.sees(/Run it\?/)
  await first.kill()
  const second = chat()
  await second.sees(/\$ echo x >> log\n.*Run it\?/)
  expect((await second.leave('y')).stdout).toContain('Logged')
  expect(read('log')).toBe('x\n')
  expect(requests).toHaveLength(2)
})

test('killed in a command, it does not run that again, and tells the model', async () => {
  const { chat, read, told } = await setUp([shell(SLOW), 'Unsure'], { 'slow.cjs': SLOW_ONCE })
  const user = chat('--allow', SLOW)
  user.type('Go')
  await user.sees(/working/)
  await user.kill()
  const { stdout } = await chat('--allow', SLOW).leave()
  expect(stdout).toMatch(/Check what came of shell .*slow.cjs/)
  expect(told(1)).toContain('may have')
  expect(read('log')).toBe('ran\n')
})

test('a kill stops the command that is running, with what it has started', async () => {
  const command = '(echo working >&2; exec sleep 600) > pipe & wait'
  const { chat, cwd } = await setUp([shell(command)])
  execFileSync('mkfifo', ['pipe'], { cwd })
  const closed = readFile(join(cwd, 'pipe'), 'utf8')
  const user = chat('--allow', command)
  user.type('Go')
  await user.sees(/wait: working/)
  await user.kill()
  // The pipe ends only when `sleep` does.
  expect(await closed).toBe('')
})

test('killed with tests in the background, it runs them again and keeps what was typed', async () => {
  const answer = ({ messages }) =>
    /all passed/.test(messages.at(-1).content) ? 'Green' : call('wait')
  const turns = [call('run_tests'), call('wait'), () => never, answer, answer]
  const { chat, read, requests, told } = await setUp(turns, { 'slow.cjs': SLOW_ONCE })
  const user = chat('--test', SLOW, '--allow', SLOW)
  user.type('Test it')
  await user.sees(/working.*wait: started|wait: started.*working/s)
  user.type('Use tabs')
  await until(() => requests.length === 3)
  await user.kill()
  expect((await chat('--test', SLOW).leave()).stdout).toContain('Green')
  expect(requests.at(-1).messages).toContainEqual({ role: 'user', content: 'Use tabs' })
  expect(told(-1)).toContain('all passed')
  expect(read('log')).toBe('ran\nran\n')
})

test('what was typed survives a kill before the model has had it', async () => {
  const { chat, requests } = await setUp([() => never, 'Tabs it is'])
  const user = chat()
  user.type('Tidy up')
  await until(() => requests.length === 1)
  user.type('Use tabs, på én gång')
  await user.sees(/Saved for the model/)
  await user.kill()
  expect((await chat().leave()).stdout).toContain('Tabs it is')
  const sent = requests[1].messages.slice(1).map(({ content }) => content)
  expect(sent).toEqual(['Tidy up', 'Use tabs, på én gång'])
})

test('piped lines that had not begun end with their chat, so piping them again runs them once', async () => {
  const { chat, requests } = await setUp([() => never, 'One', 'Two'])
  const user = chat()
  user.type('First\nSecond')
  await until(() => requests.length === 1)
  await user.kill()
  await chat().leave('Second')
  const sent = requests
    .at(-1)
    .messages.slice(1)
    .map(({ content }) => content)
  expect(sent.filter((text) => text !== 'One')).toEqual(['First', 'Second'])
})

test.each([
  ['is completed', undefined, 'ebb and flow'],
  ['stays as the user has saved it since', 'mine', 'mine'],
])('a file that a kill tore in mid-write %s', async (_, since, expected) => {
  const turns = [edit('a.txt', 'the long tide', 'ebb'), 'Unsure']
  const { chat, cwd, env, read, saved } = await setUp(turns, { 'a.txt': 'the long tide and flow' })
  linkSync(join(cwd, 'a.txt'), join(cwd, 'linked.txt'))
  const preload = folderWith({
    'kill.mjs': `import fs from 'node:fs'
      import { syncBuiltinESMExports } from 'node:module'
      fs.ftruncateSync = () => process.kill(process.pid, 'SIGKILL')
      syncBuiltinESMExports()`,
  })
  env.NODE_OPTIONS = `--import=${pathToFileURL(join(preload, 'kill.mjs')).href}`
  await chat().leave('Shorten it')
  expect(read('a.txt')).toBe('ebb and flowe and flow')

  delete env.NODE_OPTIONS
  if (since) writeFileSync(join(cwd, 'a.txt'), since)
  const { stdout } = await chat('--new').leave()
  expect([read('linked.txt'), stdout.includes('Mended')]).toEqual([expected, !since])
  expect(saved()).toEqual(['conversation-1.db', 'conversation-2.db'])
})

test('--new leaves an unfinished task behind', async () => {
  const { chat, requests } = await killedAfterEdit('Fresh')
  expect((await chat('--new').leave('Anew')).stdout).not.toContain('has not ended')
  expect(requests.slice(2).map(({ messages }) => messages.length)).toEqual([2])
})

test('a damaged database gets an error, and stays as it is', async () => {
  const { chat, session } = await setUp(['Fresh'])
  const path = join(session, 'conversation-1.db')
  writeFileSync(path, 'not a database')
  const { code, stderr } = await chat().leave('Hello')
  expect([code, stderr]).toEqual([1, expect.stringContaining(path)])
  expect((await chat('--new').leave('Hello')).stdout).toContain('Fresh')
  expect(statSync(path).size).toBe(14)
  expect(statSync(join(session, 'conversation-2.db')).mode & 0o777).toBe(0o600)
})

test("a second chat steers the first one's task, and gets its answer", async () => {
  const end = gate()
  const { chat, requests, told } = await setUp([{ text: 'One', endsAfter: end.opened }, 'Two'])
  const first = chat()
  first.type('Go')
  await until(() => requests.length === 1)
  const second = chat()
  await second.sees(/has not ended/)
  second.type('And more')
  await second.sees(/Saved for the model/)
  end.open()
  for (const { stdout } of [await second.leave(), await first.leave()]) {
    expect(stdout).toContain('Two')
  }
  expect([requests.length, told(1)]).toEqual([2, 'And more'])
})

test('an idle chat takes up the task of one that is killed', async () => {
  const { chat, read } = await setUp([shell('echo x >> log'), 'Logged'])
  const [first, idle] = [chat(), chat()]
  await idle.sees(/Type a task/)
  first.type('Log it')
  await first.sees(/Run it\?/)
  await first.kill()
  await idle.sees(/Run it\?/)
  expect((await idle.leave('y')).stdout).toMatch(/Logged.*Done/s)
  expect(read('log')).toBe('x\n')
})
