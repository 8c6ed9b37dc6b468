// Keeps deferred tools out of a turn until the model has found them.

import { defineTool, ForerunError, type Message, type Tool } from '@forerun/tool-context'
import { FIND_TOOLS, toolsFoundBy } from './found.js'

/** Defined on first use, because that compiles its schema. */
let findTools: Tool | undefined

/** The deferred tools that a turn's `find_tools` searches. */
const searched = new WeakMap<Tool, readonly Tool[]>()

/** The tools of a turn: those that are not deferred, then `find_tools`, then what it has found. */
export function withoutUnfoundTools(
  tools: readonly Tool[],
  history: readonly Message[],
): readonly Tool[] {
  const deferred = tools.filter((tool) => tool.defer)
  if (deferred.length === 0) return tools
  const found = new Set(history.flatMap(toolsFoundBy))
  // A history may have been trimmed, or be from before the tool was deferred.
  for (const each of history) if (each.role === 'tool' && !each.isError) found.add(each.toolName)
  const execute = async ({ query }: { query: string }) =>
    (await import('./search.js')).searchTools(deferred, query)
  const finder = { ...(findTools ??= defineFindTools()), execute }
  searched.set(finder, deferred)
  return [
    ...tools.filter((tool) => !tool.defer),
    finder,
    ...deferred.filter(({ name }) => found.has(name)),
  ]
}

/** The tools of a turn, and those that the model could find. Its instructions may name them. */
export function withFindableTools(tools: readonly Tool[]): Tool[] {
  return [...tools, ...tools.flatMap((tool) => searched.get(tool) ?? [])]
}

/** Throws if deferred tools stand beside one with the name of the tool that finds them. */
export function checkDeferredNames(agentName: string, tools: readonly Tool<never>[]): void {
  if (!tools.some((tool) => tool.defer) || !tools.some(({ name }) => name === FIND_TOOLS)) return
  const message = `Agent "${agentName}" has a tool named "${FIND_TOOLS}", a name that deferred tools need. Rename it.`
  throw new ForerunError('invalid_definition', message)
}

function defineFindTools(): Tool {
  const query = { type: 'string', maxLength: 1000, description: 'Keywords, or exact names.' }
  return defineTool({
    name: FIND_TOOLS,
    description:
      'You have more tools than are listed. Search for them before you say that you cannot do something. Those that it finds can be called from your next turn on.',
    schema: { type: 'object', properties: { query }, required: ['query'] },
    idempotent: true,
    execute() {},
  })
}
