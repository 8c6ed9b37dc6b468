import { defineTool, type Message } from '@forerun/runner'
import { z } from 'zod'
import { trackChanges } from '../file-changes.js'
import type { Folder } from '../folder.js'
import { runCommand } from '../shell/run-command.js'
import { count } from './shared.js'

const NAME = 'run_tests'
const TIMEOUT_MS = 30 * 60_000
const MAX_PATHS_NAMED = 10

/** Runs the project's tests. If they take a while, the model goes on meanwhile. */
export function runTestsTool(folder: Folder, command: string) {
  return defineTool({
    name: NAME,
    description: "Run the project's tests. They go on in the background while you do other work.",
    schema: z.object({}),
    // Tests run code that the model may have written.
    needsApproval: true,
    background: { afterMs: 500 },
    idempotent: true,
    timeoutMs: TIMEOUT_MS,
    async execute(_, ctx) {
      const changedFiles = await trackChanges(folder)
      const output = await runCommand(command, folder.root, ctx)
      return output + noteOnChanges(await changedFiles())
    },
  })
}

/**
 * What a tool that changes files adds to its result while the model has yet to hear from tests.
 * Those may have ended just before the change, and then their own result says nothing of it.
 */
export function noteOnPendingTests(messages: readonly Message[]): string {
  const pending = new Set<string>()
  for (const message of messages) {
    if (message.role !== 'tool') continue
    if (message.running && message.toolName === NAME) pending.add(message.callId)
    if (message.resultOf !== undefined) pending.delete(message.resultOf)
  }
  if (pending.size === 0) return ''
  return '\n[The tests in the background began before this, so they do not cover files that it changed.]'
}

function noteOnChanges(paths: string[]): string {
  if (paths.length === 0) return ''
  const named = paths.slice(0, MAX_PATHS_NAMED)
  if (named.length < paths.length) named.push(count(paths.length - named.length, 'more file'))
  return `\n[Files changed while the tests ran: ${named.join(', ')}. Unless the tests wrote them, this result is out of date.]`
}
