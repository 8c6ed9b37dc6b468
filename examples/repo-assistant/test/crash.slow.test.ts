import { existsSync, readFileSync, truncateSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { call, edit, never, NODE, setUp, shell, until } from './chat-helpers.js'
import { listing } from './helpers.js'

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
  return { ...place, journal: join(place.session, 'journal.jsonl') }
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

  expect((await chat().leave()).stdout).toMatch(/cut short.*Grown/s)
  expect(requests[1]).toEqual(requests[0])
  expect(read('a.txt')).toBe('tide!')
})

test('killed after an edit, it goes on without making the edit again', async () => {
  const { chat, read, requests, session } = await killedAfterEdit('Grown')
  expect(await chat().leave()).toMatchObject({ code: 0, stderr: '' })
  expect(requests[2]).toEqual(requests[1])
  expect(read('a.txt')).toBe('tide!')
  expect(listing(session)).toEqual(['conversation.json'])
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

test('a half-written last line is dropped, and the journal survives a second kill', async () => {
  const { chat, read, requests, told, journal } = await killedAfterEdit(() => never, 'Grown')
  truncateSync(journal, readFileSync(journal).length - 30)
  const user = chat()
  await until(() => requests.length === 3)
  await user.kill()
  expect(await chat().leave()).toMatchObject({ code: 0, stderr: '' })
  // The lost line held the edit's result.
  expect(told(3)).toContain('may have')
  expect(read('a.txt')).toBe('tide!')
})

test('a journal with CRLF and no last line end gives the same result', async () => {
  const { chat, requests, journal } = await killedAfterEdit('Grown')
  writeFileSync(journal, readFileSync(journal, 'utf8').trimEnd().replaceAll('\n', '\r\n'))
  await chat().leave()
  expect(requests[2]).toEqual(requests[1])
})

test('a damaged or newer journal gets an error that names the entry, and stays as it is', async () => {
  const { chat, requests, journal, session } = await killedAfterEdit('Fresh')
  const lines = readFileSync(journal, 'utf8').split('\n')
  for (const [damaged, expected] of [
    [lines.with(1, lines[1].slice(0, 40)), 'Entry 2 of the journal is not valid JSON'],
    [lines.toSpliced(1, 1), /Entry 2 of the journal .* an entry is missing/],
    [lines.with(2, lines[2].replace('"version":1', '"version":9')), /Entry 3 .* has version 9/],
  ]) {
    writeFileSync(journal, damaged.join('\n'))
    const { code, stderr } = await chat().leave()
    expect(stderr).toMatch(expected)
    expect(stderr).toContain(journal)
    expect(code).toBe(1)
    expect(readFileSync(journal, 'utf8')).toBe(damaged.join('\n'))
  }
  expect(requests).toHaveLength(2)
  expect((await chat('--new').leave('Anew')).code).toBe(0)
  expect(listing(session)).toEqual([expect.stringMatching(/Z-journal/), 'conversation.json'])
})

test.each([
  ['{"version":1,"mess', 'JSON'],
  ['{"version":2,"messages":[]}', 'newer'],
  ['{"version":1,"messages":[{"role":"user","content":7}]}', 'content'],
])('the saved conversation %s gets an error, and stays as it is', async (saved, expected) => {
  const { chat, session } = await setUp([])
  const path = join(session, 'conversation.json')
  writeFileSync(path, saved)
  const { code, stderr } = await chat().leave('Hello')
  expect(stderr).toContain(expected)
  expect(stderr).toContain(path)
  expect(code).toBe(1)
  expect(readFileSync(path, 'utf8')).toBe(saved)
  expect(existsSync(join(session, 'journal.jsonl'))).toBe(false)
})

test('a second chat cannot write to an open conversation', async () => {
  const { chat } = await setUp([])
  const first = chat()
  await first.sees(/Type a task/)
  expect((await chat().leave()).stderr).toContain(`Process ${first.child.pid} has this`)
  expect((await first.leave()).code).toBe(0)
})
