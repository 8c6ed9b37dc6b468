import { defineTool } from '@forerun/runner'
import { z } from 'zod'
import type { Folder } from '../folder.js'
import { describeChange } from './describe-change.js'
import { findMatch } from './find-match.js'
import { noteOnPendingTests } from './run-tests.js'
import { count, type Progress } from './shared.js'

const PREVIEW_CHARACTERS = 400

/** Checks the match while the new text is still being written, and writes once it is confirmed. */
export function editTool(folder: Folder) {
  return defineTool({
    name: 'edit',
    description: 'Replace one piece of text in a file, or create a file.',
    schema: z.object({
      path: z.string().min(1).describe('Relative to the folder.'),
      old_text: z.string().describe('Exact text that occurs once. Empty for a new file.'),
      new_text: z.string(),
    }),
    early: { triggerFields: ['path', 'old_text'] },
    // So that each edit sees the one before it, and a later read sees this one.
    sequential: true,
    async execute({ path, old_text }, ctx) {
      const before = await folder.readExactly(path).catch((error: unknown) => {
        return ctx.reject((error as Error).message)
      })
      // If the user saves the file while the model writes, the edit is made again on what they saved.
      ctx.revalidate(async () => (await folder.readExactly(path)) === before)
      const match = findMatch(before, old_text)
      if ('problem' in match) return ctx.reject(`"${path}" ${match.problem}`)

      let written = ''
      let latest = ''
      for await (const piece of ctx.text('new_text')) {
        written += piece
        latest = (latest + piece).slice(-PREVIEW_CHARACTERS)
        const lines = latest.split('\n').slice(latest.length < written.length ? 1 : 0)
        const note = count(written.length, 'character')
        const diff = lines.map((line) => `+${line}`)
        await ctx.sendProgress({ done: written.length, note, diff } satisfies Progress)
      }
      const after = match.replace(written)
      const { diff, note } = describeChange(before ?? '', after)
      await ctx.sendProgress({ done: 1, total: 1, note, diff } satisfies Progress)

      // Up to here, the change is staged in memory alone.
      await ctx.confirmed()
      await folder.write(path, after)
      const done = before === undefined ? 'Created' : 'Edited'
      return `${done} ${path}: ${note}.${noteOnPendingTests(ctx.messages)}`
    },
  })
}
