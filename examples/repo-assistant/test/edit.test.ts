import { spawnSync } from 'node:child_process'
import {
  chmodSync,
  linkSync,
  lstatSync,
  readFileSync,
  statSync,
  symlinkSync,
  writeFileSync,
} from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { gate, never } from './chat-helpers.js'
import { call, edit, shell, together, work } from './coder-helpers.js'
import { folderWith, listing } from './helpers.js'

const read = (root, path) => readFileSync(join(root, path), 'utf8')

/** A turn in which the model writes this much of a call, and then waits. */
const pausing = (toolName, delta, pause) => [
  { type: 'tool-call-start', callId: 'c', toolName },
  { type: 'tool-call-delta', callId: 'c', delta },
  pause,
  { type: 'finish', reason: 'tool-calls' },
]

test.each([
  ['CRLF', 'a\r\nb\r\nc\r\n', 'a\nb', 'x\ny\nz', 'x\r\ny\r\nz\r\nc\r\n'],
  ['CRLF, in one line', 'a\r\nb', 'a', 'x\ny', 'x\r\ny\r\nb'],
  ['CRLF, in the last line', 'a\r\nb', 'b', 'x\ny\n', 'a\r\nx\r\ny\r\n'],
  ['CRLF, from a line end on', 'a\r\nb\r\n', '\nb', '', 'a\r\n'],
  ['LF', 'a\nb\nc\n', 'a\r\nb', 'x\r\ny', 'x\ny\nc\n'],
  ['CR', 'a\rb\rc\r', 'a\nb', 'x\ny\rz', 'x\ry\rz\rc\r'],
  ['LF, and a CR in a line', 'a\rb\nc\n', 'a\rb', 'a\rx\ny', 'a\rx\ny\nc\n'],
  ['mixed ends, among LF', 'one\ntwo\r\n', 'one', '1\n1b', '1\n1b\ntwo\r\n'],
  ['mixed ends, among CRLF', 'one\ntwo\r\nx\n', 'two', '2\n2b', 'one\n2\r\n2b\r\nx\n'],
  ['mixed ends that stay', 'a\nb\r\nc\nd', 'a\nb\nc', 'x\na\nb\ny\nc', 'x\na\nb\r\ny\r\nc\nd'],
  ['mixed ends that are replaced', 'a\r\nb\nc\r\n', 'a\nb\n', 'x\ny\nz\n', 'x\r\ny\nz\nc\r\n'],
  ['a byte order mark', '\ufeffa b', 'a', 'x', '\ufeffx b'],
  ['other scripts', '潮汐 🌊 مرحبا', '🌊 مرحبا', '👩‍👩‍👧 नमस्ते', '潮汐 👩‍👩‍👧 नमस्ते'],
  ['decomposed accents', 'cafe\u0301 e\u0301', 'caf\u00e9', 'tea', 'tea e\u0301'],
  ['dollars', 'a b', 'a', "$& $' $1", "$& $' $1 b"],
  ['text to delete', 'a b', 'a ', '', 'b'],
])('in a file with %s, an edit changes no other byte', async (_, before, from, to, after) => {
  const path = '潮 汐/שלום.txt'
  const root = folderWith({ [path]: before })
  await work(root, [edit(path, from, to)])
  expect(read(root, path)).toBe(after)
})

test('edits of one turn build on each other, and keep a mode and both kinds of link', async () => {
  const root = folderWith({ 'run.sh': 'old and long' })
  chmodSync(join(root, 'run.sh'), 0o775)
  symlinkSync('run.sh', join(root, 'soft.sh'))
  linkSync(join(root, 'run.sh'), join(root, 'hard.sh'))
  const { ino, mode } = statSync(join(root, 'run.sh'))
  const edits = [
    edit('new/b.txt', '', 'one'),
    edit('new/b.txt', 'one', 'two'),
    edit('soft.sh', 'old and long', 'new'),
  ]
  await work(root, [together(edits)])
  const texts = ['new/b.txt', 'run.sh', 'hard.sh'].map((path) => read(root, path))
  expect(texts).toEqual(['two', 'new', 'new'])
  expect(statSync(join(root, 'run.sh'))).toMatchObject({ ino, mode, nlink: 2 })
  expect(lstatSync(join(root, 'soft.sh')).isSymbolicLink()).toBe(true)
})

test('an edit that cannot be made says why, and changes nothing', async () => {
  const outside = folderWith({ 'b.txt': 'far' })
  const latin1 = Buffer.from('blå', 'latin1')
  const cases = [
    ['a.txt', 'ebb', 'more than once'],
    ['ends.txt', 'a\nb', 'more than once'],
    ['accents.txt', 'caf\u00e9', 'more than once'],
    ['a.txt', '', 'exists already'],
    ['missing.txt', 'ebb', 'does not exist'],
    ['latin1.txt', 'bl', 'not UTF-8'],
    ['../b.txt', '', 'outside the folder'],
    [join(outside, 'b.txt'), 'far', 'outside the folder'],
    ['out/b.txt', 'far', 'outside the folder'],
    ['out/new/c.txt', '', 'outside the folder'],
    ['dangling', '', 'no file'],
    ['.git/config', '', 'off limits'],
  ]
  const root = folderWith({
    'a.txt': 'ebb ebb',
    'ends.txt': 'a\nb\nx\na\r\nb\r\n',
    'accents.txt': 'caf\u00e9 cafe\u0301',
    'latin1.txt': latin1,
  })
  symlinkSync(outside, join(root, 'out'))
  symlinkSync(join(outside, 'made.txt'), join(root, 'dangling'))
  const before = listing(root)
  const results = await work(
    root,
    cases.map(([path, oldText]) => edit(path, oldText, 'x')),
  )
  expect(results).toEqual(cases.map(([, , why]) => expect.stringContaining(why)))
  expect([listing(root), listing(outside)]).toEqual([before, ['b.txt']])
  expect([read(root, 'a.txt'), read(root, 'out/b.txt')]).toEqual(['ebb ebb', 'far'])
  expect(readFileSync(join(root, 'latin1.txt'))).toEqual(latin1)
})

test('a write that runs out of room leaves the old text', () => {
  const root = folderWith({ 'a.txt': 'ebb' })
  const source = new URL('../src/write-in-place.ts', import.meta.url)
  const script = `import('${source}').then((it) => it.writeInPlace(process.argv[1], 'x'.repeat(4e6)))`
  const node = [process.execPath, '--import', 'tsx', '-e', script, join(root, 'a.txt')]
  const { stderr } = spawnSync('sh', ['-c', 'ulimit -f 1000 && exec "$@"', 'sh', ...node])
  expect(String(stderr)).toContain('EFBIG')
  expect(read(root, 'a.txt')).toBe('ebb')
})

test('an edit that cannot match does not wait for the rest of its text', async () => {
  const turn = pausing('edit', '{"path":"a.txt","old_text":"flow","new_text":"lo', () => never)
  const [result] = await work(folderWith({ 'a.txt': 'ebb' }), [turn])
  expect(result).toMatch(/rejected.*does not contain old_text/)
})

test('a small edit among long lines shows little, and shows what changed', async () => {
  const long = '.'.repeat(80_000)
  const root = folderWith({ 'a.txt': `${long}\n${long}tide=1${long}\n${long}\n` })
  let diff
  const hooks = { onToolProgress: ({ data }) => void (diff = data.diff) }
  await work(root, [edit('a.txt', '=1', '=2')], { hooks })
  expect(diff.join('\n')).toMatch(/^-….*tide=1.*…\n\+….*tide=2.*…$/m)
  expect(diff.join('\n').length).toBeLessThan(1000)
})

test.each([
  ['an edit', edit('a.txt', 'ebb', 'flow'), 'ebb, mine', 'flow, mine', 'Edited'],
  ['an edit of the same text', edit('a.txt', 'ebb', 'flow'), 'mine', 'mine', 'does not contain'],
  ['a new file', edit('b.txt', '', 'flow'), 'mine', 'mine', 'exists already'],
  ['a read', call('read_files', { paths: ['a.txt'] }), 'mine', 'mine', 'mine'],
  ['a command', shell('cat a.txt'), 'mine', 'mine', 'mine'],
])('what the user saves during %s is kept and seen', async (_, turn, saved, after, result) => {
  const [{ toolName, args }] = turn.toolCalls
  const path = args.path ?? 'a.txt'
  const root = folderWith({ 'a.txt': 'ebb' })
  const hasRead = gate()
  const save = () => hasRead.opened.then(() => writeFileSync(join(root, path), saved))
  const hooks = { onToolProgress: () => hasRead.open() }
  const results = await work(root, [pausing(toolName, JSON.stringify(args), save)], { hooks })
  expect(read(root, path)).toBe(after)
  expect(results).toEqual([expect.stringContaining(result)])
})
