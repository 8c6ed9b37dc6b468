import { readFileSync, symlinkSync } from 'node:fs'
import { join } from 'node:path'
import { run } from '@forerun/runner'
import { scriptedModel } from '@forerun/runner/testing'
import { expect, test, vi } from 'vitest'
import { createAssistant } from '../src/agent.js'
import { Folder } from '../src/folder.js'
import { folderWith, listing } from './helpers.js'

async function runTurn(turn, { source = folderWith(), out = folderWith(), hooks } = {}) {
  const workplace = { source: await Folder.open(source), out: await Folder.open(out), latencyMs: 0 }
  const result = await run(createAssistant(scriptedModel([turn, 'Done']), workplace), 'Go', {
    hooks,
  })
  return { ...result, answer: result.messages[2].content }
}
const call = (toolName, args, folders) => runTurn({ toolCalls: [{ toolName, args }] }, folders)

/** A call whose second half is held back until the tool has reported progress. */
function gated(toolName, head, tail, { meanwhile = () => {}, reason = 'tool-calls' } = {}) {
  const onToolProgress = vi.fn()
  const delta = (text) => ({ type: 'tool-call-delta', callId: 'c', delta: text })
  const turn = [
    { type: 'tool-call-start', callId: 'c', toolName },
    delta(head),
    () => vi.waitUntil(() => onToolProgress.mock.calls.length > 0, 30_000).then(meanwhile),
    delta(tail),
    { type: 'finish', reason },
  ]
  return (folders) => runTurn(turn, { ...folders, hooks: { onToolProgress } })
}

function guardedFolder() {
  const root = folderWith({
    'outside.txt': 'needle private',
    'repo/a.txt': 'x\r\nNeedle\r\n',
    'repo/src/b.txt': 'needle\nneedle',
    'repo/.env.local': 'needle private',
    'repo/prod.env': 'needle private',
    'repo/server.PEM': 'needle private',
    'repo/.git/config': 'needle private',
    'repo/node_modules/x.js': 'needle private',
    'repo/image.bin': 'needle private\0',
    'repo/huge.txt': 'needle private'.repeat(40_000),
  })
  symlinkSync(join(root, 'outside.txt'), join(root, 'repo/link.txt'))
  symlinkSync(root, join(root, 'repo/up'))
  symlinkSync('.env.local', join(root, 'repo/settings.txt'))
  return join(root, 'repo')
}

test('search starts on its query, and heeds a later limit without running again', async () => {
  const { answer, calls } = await gated(
    'search',
    '{"query":"NEEDLE"',
    ',"limit":1}',
  )({ source: guardedFolder() })
  expect(JSON.parse(answer)).toEqual({
    filesFound: 2,
    hits: [{ path: 'src/b.txt', matchingLines: 2, line: 1, text: 'needle' }],
  })
  expect(calls[0].attempts).toBe(1)
})

test('the reader reads a path before the list has closed', async () => {
  const { answer } = await gated(
    'read_files',
    '{"paths":["a.txt",',
    '"src/../src/b.txt"]}',
  )({ source: guardedFolder() })
  expect(JSON.parse(answer).map(({ text }) => text)).toEqual(['x\r\nNeedle\r\n', 'needle\nneedle'])
})

test.each([
  ['../outside.txt', 'outside the folder'],
  ['link.txt', 'outside the folder'],
  ['up/outside.txt', 'outside the folder'],
  ['.env.local', 'off limits'],
  ['settings.txt', 'off limits'],
  ['.git/config', 'off limits'],
  ['server.PEM', 'off limits'],
  ['image.bin', 'not text'],
  ['huge.txt', 'larger than 512 KB'],
  ['src', 'not a file'],
  ['missing.txt', 'no file'],
])('the reader refuses %s, by a relative or an absolute path', async (path, why) => {
  const source = guardedFolder()
  const { answer } = await call('read_files', { paths: [path, join(source, path)] }, { source })
  const refused = { path: expect.any(String), error: expect.stringContaining(why) }
  expect(JSON.parse(answer)).toEqual([refused, refused])
})

test('the writer puts nothing on the disk until it is confirmed', async () => {
  const out = folderWith()
  let early
  const meanwhile = () => (early = listing(out))
  await gated('write_file', '{"path":"a/b.md","content":"Blå', 'bær 🫐"}', { meanwhile })({ out })
  expect(early).toEqual([])
  expect(listing(out)).toEqual(['a', join('a', 'b.md')])
  expect(readFileSync(join(out, 'a/b.md'), 'utf8')).toBe('Blåbær 🫐')
})

test.each([
  ['cut', ' more', 'length'],
  ['filtered', '"}', 'filtered'],
])('a %s write leaves the old file and nothing else', async (_, tail, reason) => {
  const out = folderWith({ 'a.md': 'old' })
  await gated('write_file', '{"path":"a.md","content":"new', tail, { reason })({ out })
  expect(listing(out)).toEqual(['a.md'])
  expect(readFileSync(join(out, 'a.md'), 'utf8')).toBe('old')
})

test('the writer stays in its folder', async () => {
  const outside = folderWith({ 'kept.txt': 'old' })
  const out = folderWith()
  symlinkSync(outside, join(out, 'up'))
  symlinkSync(join(outside, 'kept.txt'), join(out, 'link.txt'))
  for (const path of ['../x.txt', join(outside, 'x.txt'), 'up/new/x.txt', '.git/config', '.']) {
    const { answer } = await call('write_file', { path, content: 'new' }, { out })
    expect(answer).toMatch(/outside the folder|off limits|not a file/)
  }
  await call('write_file', { path: 'link.txt', content: 'new' }, { out })
  expect(listing(outside)).toEqual(['kept.txt'])
  expect(readFileSync(join(outside, 'kept.txt'), 'utf8')).toBe('old')
})
