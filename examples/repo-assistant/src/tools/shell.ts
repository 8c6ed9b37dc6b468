import { defineTool } from '@forerun/runner'
import { z } from 'zod'
import { stampOf } from '../file-changes.js'
import type { Folder } from '../folder.js'
import { isReadOnly } from '../shell/allow-list.js'
import { runCommand } from '../shell/run-command.js'
import { plainCommands } from '../shell/words.js'
import { noteOnPendingTests } from './run-tests.js'

const schema = z.object({
  command: z.string().min(1),
  reason: z.string().optional().describe('Why, for the user.'),
})

/** What the model gives the shell tool. */
export type ShellArgs = z.infer<typeof schema>

/** Starts a command that only reads as soon as it is written. Any other waits for approval. */
export function shellTool(folder: Folder, timeoutMs: number) {
  return defineTool({
    name: 'shell',
    description:
      `Run a command with sh in the folder, with no input, for at most ${timeoutMs / 1000} seconds. ` +
      'The user has to approve it, unless it is a plain ls, cat, head, tail, wc, grep, sed -n, ' +
      'git status, git log, git diff --stat or git diff FILE, with no globs or redirects.',
    schema,
    early: { triggerFields: ['command'], when: ({ command }) => isReadOnly(command, folder) },
    needsApproval: async ({ command }) => !(await isReadOnly(command, folder)),
    // A command may change what the turn's other calls read.
    sequential: true,
    timeoutMs,
    async execute({ command }, ctx) {
      const before = await stampsOfNamedFiles(command, folder)
      ctx.revalidate(async () => (await stampsOfNamedFiles(command, folder)) === before)
      const note = (await isReadOnly(command, folder)) ? '' : noteOnPendingTests(ctx.messages)
      return (await runCommand(command, folder.root, ctx)) + note
    },
  })
}

/** A text that changes when the user saves a file that the command names, or adds one to the folder. */
async function stampsOfNamedFiles(command: string, folder: Folder): Promise<string> {
  const words = ['.', ...(plainCommands(command)?.flat() ?? [])]
  return (await Promise.all(words.map((word) => stampOf(folder, word)))).join()
}
