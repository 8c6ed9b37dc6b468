import { defineTool } from '@forerun/runner'
import { z } from 'zod'
import type { Folder } from '../folder.js'
import { addedLatency, count, type Progress } from './shared.js'

/** Takes in the text as it streams, and writes the file only once the call is confirmed. */
export function writeTool(folder: Folder, latencyMs: number) {
  return defineTool({
    name: 'write_file',
    description: 'Write a text file to the output folder, replacing one of the same name.',
    schema: z.object({
      path: z.string().min(1).describe('Relative to the output folder.'),
      content: z.string(),
    }),
    early: { triggerFields: ['path'] },
    // So that two writes to one path land in order, and a later read sees this one.
    sequential: true,
    async execute({ path }, ctx) {
      folder.locate(path)
      await addedLatency(latencyMs, ctx.signal)
      let content = ''
      let bytes = 0
      for await (const piece of ctx.text('content')) {
        content += piece
        bytes += Buffer.byteLength(piece)
        await ctx.sendProgress({ done: bytes, note: count(bytes, 'byte') } satisfies Progress)
      }
      // Up to here, the file is staged in memory alone.
      await ctx.confirmed()
      await folder.write(path, content)
      return { path, bytes }
    },
  })
}
