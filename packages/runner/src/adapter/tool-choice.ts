import { isUsers } from '../model/history.js'
import type { ModelRequest } from '../model/model.js'

/** What the APIs and the AI SDK have in a choice of tools. */
interface Choice {
  type?: string
  name?: string
  toolName?: string
  function?: { name: string }
  disable_parallel_tool_use?: boolean
}

/**
 * The app's `tool_choice` for one request. One that forces a call would never let the model answer,
 * so it ends once that call has been made since the user's last message.
 */
export function toolChoiceFor<Given extends string | object | undefined>(
  { messages, tools }: ModelRequest,
  given: Given,
): Given | undefined {
  if (!given) return given
  const choice: Choice = typeof given === 'string' ? { type: given } : given
  const name = choice.name ?? choice.toolName ?? choice.function?.name
  if (name === undefined && choice.type !== 'required' && choice.type !== 'any') return given

  const asked = messages.findLastIndex(isUsers)
  // The call that handed the run to this agent was none of its own.
  const forced = name === undefined ? tools.map((tool) => tool.name) : [name]
  const wasCalled = messages
    .slice(asked + 1)
    .some((message) => message.role === 'tool' && forced.includes(message.toolName))
  if (!wasCalled) return given
  // Anthropic's choice holds this setting too, which stays.
  const { disable_parallel_tool_use } = choice
  return disable_parallel_tool_use
    ? ({ type: 'auto', disable_parallel_tool_use } as Given)
    : undefined
}
