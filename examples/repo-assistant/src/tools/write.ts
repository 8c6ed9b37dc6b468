import { randomUUID } from 'node:crypto'
import { open, rename, rm } from 'node:fs/promises'
import { join } from 'node:path'
import { defineTool } from '@forerun/runner'
import { z } from 'zod'
import type { Folder } from '../folder.js'
import { addedLatency, count, type Progress } from './shared.js'

/** Streams the text to a staging file, and gives that its name only once the call is confirmed. */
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
      // Each attempt has its own, as a discarded one may still be cleaning up.
      const staging = join(folder.root, `.staging-${randomUUID()}`)
      const file = await open(staging, 'wx')
      try {
        let bytes = 0
        for await (const piece of ctx.text('content')) {
          await file.appendFile(piece)
          bytes += Buffer.byteLength(piece)
          await ctx.sendProgress({ done: bytes, note: count(bytes, 'byte') } satisfies Progress)
        }
        await file.close()
        // Up to here, all can be thrown away.
        await ctx.confirmed()
        await rename(staging, await folder.prepare(path))
        return { path, bytes }
      } finally {
        await file.close()
        await rm(staging, { force: true })
      }
    },
  })
}
