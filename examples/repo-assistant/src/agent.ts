import { defineAgent, type Model } from '@forerun/runner'
import type { Folder } from './folder.js'
import { readTool } from './tools/read.js'
import { searchTool } from './tools/search.js'
import { writeTool } from './tools/write.js'

/** Where the agent reads and writes, and the delay added to its tools. */
export interface Workplace {
  source: Folder
  out: Folder
  latencyMs: number
}

/** An agent that answers questions about a folder. */
export function createAssistant(model: Model, { source, out, latencyMs }: Workplace) {
  return defineAgent({
    name: 'assistant',
    instructions:
      'You answer questions about a folder of files. Search first, then read what matters. ' +
      'Write a file only when asked to. Keep answers short and plain, and name the files you used.',
    model,
    tools: [searchTool(source, latencyMs), readTool(source, latencyMs), writeTool(out, latencyMs)],
  })
}
