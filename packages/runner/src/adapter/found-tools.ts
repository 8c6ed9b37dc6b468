import type { ModelTool } from '../model/model.js'

/** The tools that `find_tools` has found, by the position of its result in the request's messages. */
export function foundToolsOf(tools: readonly ModelTool[]): Map<number, ModelTool[]> {
  const found = new Map<number, ModelTool[]>()
  for (const tool of tools) {
    const at = tool.deferred?.foundAt
    if (at !== undefined) found.set(at, [...(found.get(at) ?? []), tool])
  }
  return found
}
