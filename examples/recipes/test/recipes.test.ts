import { execFile } from 'node:child_process'
import { mkdtemp, rm } from 'node:fs/promises'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { fileURLToPath } from 'node:url'
import { promisify } from 'node:util'
import { expect, test } from 'vitest'

const cwd = fileURLToPath(new URL('../src', import.meta.url))

async function linesOf(...args) {
  const { stdout } = await promisify(execFile)(process.execPath, ['--import', 'tsx', ...args], {
    cwd,
    env: { ...process.env, FORCE_COLOR: '0' },
  })
  return stdout.trim().split('\n')
}

test.for([
  ['approve', ['Refunding 40 on order A7.', 'It is refunded.']],
  ['deny', ['I could not refund it.']],
])('a second process can %s a paused run', async ([command, expected], { onTestFinished }) => {
  const folder = await mkdtemp(join(tmpdir(), 'forerun-'))
  onTestFinished(() => rm(folder, { recursive: true }))
  const file = join(folder, 'run.json')
  expect(await linesOf('approval.ts', 'start', file)).toEqual([
    'Looking up order A7.',
    expect.stringContaining('refund_1'),
  ])
  expect(await linesOf('approval.ts', command, file)).toEqual(expected)
})

test('a handoff with nested progress', async () => {
  expect((await linesOf('handoff.ts')).slice(1)).toEqual([
    'triage hands off to billing',
    `  auditor, under call_2_1: { month: 'May', scanned: 1 }`,
    `  auditor, under call_2_1: { month: 'June', scanned: 2 }`,
    'billing: You were charged twice in June.',
  ])
})

test(`a runtime of one's own starts early`, async () => {
  expect(await linesOf('own-runtime.ts')).toEqual([
    'search starts early',
    'progress { found: 2 }',
    'the scripted model writes the rest',
    JSON.stringify([{ callId: 'call_1', content: '["tide tables"]' }]),
  ])
})
