// A call of the server's own tool that is made beside a client's call runs only in the next
// request. That request must add nothing but results, and must still have the tool.

import type { ToolUnion } from '@anthropic-ai/sdk/resources/messages'
import type { UserMessage } from '@forerun/runner'
import type { PortableTurn } from '@forerun/runner/adapter'
import type { Block } from './wire.js'

const isServerCall = ({ type }: Block) => type.endsWith('_tool_use')

/** Tells whether a request with these settings has the tool that would run a server's call. */
export function runsOnServer(
  tools: readonly ToolUnion[],
  extraBody: Record<string, unknown> | undefined,
): (call: Block) => boolean {
  const names = tools.flatMap((tool) => ('name' in tool ? tool.name : []))
  // The newer web tools filter what they find with code of their own.
  if (names.some((name) => name.startsWith('web_'))) names.push('code_execution')
  return ({ type, name = '' }) =>
    type === 'mcp_tool_use'
      ? extraBody?.mcp_servers !== undefined
      : // Code execution makes calls such as `bash_code_execution`.
        names.some((tool) => name.endsWith(tool))
}

/** The ids of the server's calls that have their result, or that this request lets it run. */
export function sendableServerCalls(
  history: (UserMessage | PortableTurn)[],
  storedOf: (turn: PortableTurn) => Block[],
  canRun: (call: Block) => boolean,
): Set<string | undefined> {
  const sendable = new Set<string | undefined>()
  let waiting: Block[] = []
  for (const entry of history) {
    const blocks = entry.role === 'user' ? [] : storedOf(entry)
    if (waiting.length === 0 && !blocks.some(isServerCall)) continue
    // The server's code may call the client's tools over several turns before it ends.
    const goesOn = ({ id }: Block) => blocks.some(({ caller }) => caller && caller.tool_id === id)
    const made = blocks.filter(isServerCall)
    for (const { id } of [...waiting, ...made]) {
      if (blocks.some(({ tool_use_id }) => tool_use_id === id)) sendable.add(id)
    }
    const hasResults = entry.role === 'assistant' && entry.results.length > 0
    waiting = hasResults ? [...waiting.filter(goesOn), ...made] : []
    waiting = waiting.filter(({ id }) => !sendable.has(id))
  }
  for (const call of waiting) if (canRun(call)) sendable.add(call.id)
  return sendable
}

/** A turn's blocks without the server's calls that cannot be sent, or anything that names one. */
export function withServerCalls(blocks: Block[], sendable: Set<string | undefined>): Block[] {
  if (!blocks.some((block) => isServerCall(block) || block.tool_use_id || block.caller?.tool_id)) {
    return blocks
  }
  return blocks.flatMap((block) => {
    const callId = isServerCall(block) ? block.id : block.tool_use_id
    if (callId !== undefined && !sendable.has(callId)) return []
    if (block.caller?.tool_id === undefined || sendable.has(block.caller.tool_id)) return [block]
    const { caller, ...direct } = block
    return [direct]
  })
}
