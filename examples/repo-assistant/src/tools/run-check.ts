import { defineTool } from '@forerun/runner'
import { z } from 'zod'
import type { Folder } from '../folder.js'
import { runCommand } from '../shell/run-command.js'

const PASSED = 'Passed.'

/** Runs a check that nearly always passes, so the model's next turn runs ahead on that guess. */
export function runCheckTool(folder: Folder, command: string, timeoutMs: number) {
  return defineTool({
    name: 'run_check',
    description: "Run the project's linter or type check. Do so once, before you answer.",
    schema: z.object({}),
    // A check may run code that the model has written.
    needsApproval: true,
    idempotent: true,
    timeoutMs,
    execute: (_, ctx) => runCommand(command, folder.root, ctx),
    toModelOutput: (output) => (output.endsWith('[exit code 0]') ? PASSED : output),
    expect: PASSED,
  })
}
