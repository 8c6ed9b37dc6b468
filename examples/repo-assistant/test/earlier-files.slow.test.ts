import { existsSync, readFileSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { setUp, shell } from './chat-helpers.js'

/** The first release wrote these. It ended one task, and was killed during a command of the next. */
const fixture = (name) =>
  readFileSync(new URL(`fixtures/session-files/${name}`, import.meta.url), 'utf8')
const CONVERSATION = fixture('conversation.json')
const JOURNAL = fixture('journal.jsonl')
const FIRST_TASK = JSON.parse(CONVERSATION).messages.map(({ content }) => content)
const LINES = JOURNAL.split('\n')

async function withFiles(files, turns = []) {
  const place = await setUp(turns, { 'a.txt': 'flo' })
  for (const [name, text] of Object.entries(files)) writeFileSync(join(place.session, name), text)
  const said = (at) => place.requests[at].messages.slice(1).map(({ content }) => content ?? '')
  return { ...place, said }
}

test('a saved conversation is taken in once, and its file is kept', async () => {
  const files = { 'conversation.json': CONVERSATION }
  const { chat, said, saved } = await withFiles(files, ['One', 'Two'])
  expect((await chat().leave('More')).stdout).toMatch(/You said +Grow it, på én gång/)
  await chat().leave('Again')
  expect(said(1)).toEqual([...FIRST_TASK, 'More', 'One', 'Again'])
  expect(saved()).toEqual([expect.stringMatching(/Z-conversation.json/), 'conversation-1.db'])
})

test.each([
  ['as it is', JOURNAL],
  ['with CRLF and no last line end', JOURNAL.trimEnd().replaceAll('\n', '\r\n')],
  ['with a half-written last line', `${JOURNAL}{"version":1,"ru`],
])('an unfinished journal %s is taken in, and its task goes on', async (_, journal) => {
  const files = { 'conversation.json': CONVERSATION, 'journal.jsonl': journal }
  const { chat, said, requests, read } = await withFiles(files, ['Finished'])
  const { stdout, ...ending } = await chat('--allow', 'node slow.cjs').leave()
  expect(ending).toMatchObject({ code: 0, stderr: '' })
  expect(stdout).toMatch(
    /has not ended.*shell "node slow.cjs": .*may have had an effect.*Finished/s,
  )
  expect(said(0)).toEqual([
    ...FIRST_TASK,
    'Say flo, and run slow.cjs',
    '',
    'Edited a.txt: +1 -1 lines.',
    '',
    expect.stringContaining('may have'),
    expect.stringContaining('Go on'),
  ])
  expect(JSON.stringify(requests[0].messages.at(-3))).toContain('node slow.cjs')
  expect(read('a.txt')).toBe('flo')
})

test('a call that waited for approval is reported as not run, and runs only after a new yes', async () => {
  // The last entry is the approval.
  const journal = `${LINES.slice(0, 4).join('\n')}\n`
  const turns = [shell('node slow.cjs'), 'Finished']
  const { chat, said, saved, cwd, read } = await withFiles({ 'journal.jsonl': journal }, turns)
  writeFileSync(join(cwd, 'slow.cjs'), "require('fs').appendFileSync('log', 'ran')")
  const user = chat()
  await user.sees(/shell "node slow.cjs": The call did not run.*\$ node slow.cjs\n.*Run it\?/s)
  expect(existsSync(join(cwd, 'log'))).toBe(false)
  expect((await user.leave('y')).stdout).toContain('Finished')
  expect(read('log')).toBe('ran')
  expect(said(0)).toEqual([
    ...FIRST_TASK,
    'Say flo, and run slow.cjs',
    '',
    'Edited a.txt: +1 -1 lines.',
    '',
    expect.stringContaining('did not run'),
    expect.stringContaining('make again any call that did not run'),
  ])
  expect(saved()).toEqual([expect.stringMatching(/Z-journal/), 'conversation-1.db'])
})

test('the journal of a task that had just ended starts no new one', async () => {
  const journal = readFileSync(new URL('fixtures/ended-journal.jsonl', import.meta.url), 'utf8')
  const { chat, said } = await withFiles({ 'journal.jsonl': journal }, ['One'])
  await chat().leave('More')
  expect(said(0)).toEqual(['Hello', 'Hei', 'More'])
})

test.each([
  ['journal.jsonl', 'a cut entry', LINES.with(1, '{').join('\n'), 'Entry 2 of the journal is not'],
  ['journal.jsonl', 'a gap', LINES.toSpliced(1, 1).join('\n'), 'an entry is missing'],
  ['conversation.json', 'cut text', '{"version":1,"mess', 'JSON'],
  ['conversation.json', 'version 2', '{"version":2,"messages":[]}', 'newer'],
  ['conversation.json', 'a bad message', '{"version":1,"messages":[{"role":"user"}]}', 'content'],
])('a %s with %s gets an error, and stays as it is', async (name, _, text, expected) => {
  const { chat, session, saved } = await withFiles({ [name]: text })
  const { code, stderr } = await chat().leave('Hello')
  expect(stderr).toContain(expected)
  expect(stderr).toContain(join(session, name))
  expect([code, saved(), readFileSync(join(session, name), 'utf8')]).toEqual([1, [name], text])
})

test('--new sets them aside unread', async () => {
  const { chat, said, saved } = await withFiles({ 'journal.jsonl': '{\n{\n' }, ['Fresh'])
  await chat('--new').leave('Anew')
  expect(said(0)).toEqual(['Anew'])
  expect(saved()).toEqual([expect.stringMatching(/Z-journal/), 'conversation-1.db'])
})
