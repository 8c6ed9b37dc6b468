import { existsSync, rmSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { gate, NODE, until } from './chat-helpers.js'
import { call, commitAll, edit, shell, work } from './coder-helpers.js'
import { folderWith } from './helpers.js'

/** Tests that write a report, and pass once the test lets them. */
function project() {
  const signals = folderWith()
  const script = `const fs = require('fs')
    fs.writeFileSync('report.log', 'ok')
    fs.writeFileSync(process.argv[2] + '/begun', '')
    setInterval(() => fs.existsSync(process.argv[2] + '/go') && process.exit(), 10)`
  const root = folderWith({ 'a.txt': 'ebb', 'test.cjs': script, '.gitignore': '*.log' })
  commitAll(root)
  return {
    root,
    testCommand: `${NODE} test.cjs "${signals}"`,
    begun: () => until(() => existsSync(join(signals, 'begun'))),
    pass: () => writeFileSync(join(signals, 'go'), ''),
  }
}

/** A turn with one call, which the model writes after `first` has settled. */
const after = (first, { toolCalls: [{ toolName, args }] }) => [
  first,
  { type: 'tool-call-start', callId: 'late', toolName },
  { type: 'tool-call-delta', callId: 'late', delta: JSON.stringify(args) },
  { type: 'finish', reason: 'tool-calls' },
]

test.each([
  ['an edit', edit('a.txt', 'ebb', 'eb2'), 'a.txt'],
  ['a new file', edit('b.txt', '', 'flow'), 'b.txt'],
  ['the user', shell('pwd'), 'a.txt', (root) => rmSync(join(root, 'a.txt'))],
  ['nothing', shell('cat a.txt'), undefined],
])('tests say what %s changed while they ran', async (_, turn, changed, user = () => {}) => {
  const { root, testCommand, begun, pass } = project()
  const hooks = { onToolStart: ({ tool }) => tool.name === 'wait' && pass() }
  const meanwhile = () => begun().then(() => user(root))
  const turns = [call('run_tests'), after(meanwhile, turn), call('wait')]
  const results = await work(root, turns, { testCommand, hooks })
  expect(results.at(-1)).toContain('[exit code 0]')
  expect(/Files changed while the tests ran: (.*?)\. /.exec(results.at(-1))?.[1]).toBe(changed)
})

test.each([
  ['an edit', edit('a.txt', 'ebb', 'flow')],
  ['a command', shell('echo flow > a.txt')],
])('%s warns of tests that have ended, if their result has yet to come', async (_, turn) => {
  const { root, testCommand, pass } = project()
  const ended = gate()
  const hooks = { onToolEnd: ({ tool }) => tool.name === 'run_tests' && ended.open() }
  const meanwhile = () => (pass(), ended.opened)
  const turns = [call('run_tests'), after(meanwhile, turn), edit('b.txt', '', 'later')]
  const [, changed, tested, later] = await work(root, turns, { testCommand, hooks })
  expect(changed).toContain('The tests in the background began before this')
  expect(tested).toMatch(/\[exit code 0]$/)
  expect(later).toBe('Created b.txt: +1 -0 lines.')
})
