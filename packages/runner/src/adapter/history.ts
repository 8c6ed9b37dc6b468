import type { AssistantMessage, ToolCall, ToolMessage, UserMessage } from '@forerun/tool-context'
import type { ModelRequest } from '../model/model.js'
import { fitContent } from './fit-content.js'
import { foundToolsOf } from './found-tools.js'
import { modelFamily } from './model-family.js'
import type { PortableResult, PortableTurn } from './portable-turn.js'
import { snapshotOf } from './snapshot.js'
import { withUserTurns } from './turn-order.js'

/** What a server takes, where the model's name does not tell. */
export interface HistoryOptions {
  /** Whether it takes PDFs. Default: on. */
  pdf?: boolean | undefined
  /** Whether it takes a tool where it was found. If so, that result has it in `found`. */
  defersTools?: boolean | undefined
  /**
   * Whether it lets this background call stay open. If so, its results are marked `native`, and the
   * final one stands without the `wait` call that the runner wrote. `call` has the model's own id.
   */
  staysOpen?: ((call: ToolCall, message: AssistantMessage) => boolean) | undefined
}

/**
 * Groups a history into turns that any server takes. A call whose id was used before, or is not
 * one that the server `accepts`, gets another, and the same one in every later request. With the
 * name of the `model`, results and the order of turns are also made to suit its family.
 * Text files become text, so each file part that is left is a PDF with a name. All text is well
 * formed. The turns share their parts with those of other requests, so do not change them.
 */
export function portableHistory(
  { messages, tools, output }: ModelRequest,
  accepts: (callId: string, message: AssistantMessage) => boolean,
  model = '',
  { pdf = true, defersTools, staysOpen }: HistoryOptions = {},
): (UserMessage | PortableTurn)[] {
  const family = modelFamily(model)
  const entries: (UserMessage | PortableTurn)[] = []
  const toolNames = new Set(tools.map(({ name }) => name))
  const foundAt = foundToolsOf(defersTools ? tools : [])
  const used = new Set<string>()
  let replaced = 0
  /** The last turn, with the keys of its calls by their ids in the history. */
  let last: { turn: PortableTurn; keys: Map<string, string> } | undefined
  /** The calls that are open in the native form, by their ids in the history. */
  const open = new Map<string, ToolCall>()

  function toSent(call: ToolCall, message: AssistantMessage): ToolCall {
    const fits = family.name !== 'claude' || /^[\w-]+$/.test(call.callId)
    let callId = fits && accepts(call.callId, message) ? call.callId : undefined
    while (callId === undefined || used.has(callId)) {
      callId = `call${(++replaced).toString(36).padStart(5, '0')}`
    }
    used.add(callId)
    // A name that the model made up must not get every later request refused.
    const toolName = toolNames.has(call.toolName)
      ? call.toolName
      : call.toolName.replace(/[^\w-]/g, '_').slice(0, 64) || 'unnamed'
    return { callId, toolName, args: call.args }
  }

  function addResult(turn: PortableTurn, key: string, result: ToolMessage, at: number): void {
    const { callId: id, running, resultOf } = result
    const call = turn.calls.get(key)
    if (!call) return
    const ended = resultOf === undefined ? undefined : open.get(resultOf)
    const opens = running && staysOpen?.({ ...call, callId: key }, turn.message)
    if (ended) turn.calls.delete(key)
    open.delete(resultOf ?? id)
    if (opens) open.set(id, call)
    const { callId, toolName } = ended ?? call
    const content = fitContent(result, { family, pdf, isLatest: false })
    const sent: PortableResult = { ...result, callId, toolName, content }
    if (ended || opens) sent.native = true
    const found = foundAt.get(at)
    if (found) sent.found = found
    turn.results.push(sent)
  }

  for (const [at, given] of messages.entries()) {
    const message = snapshotOf(given)
    if (message.role === 'user') {
      const isLatest = given === messages.at(-1)
      entries.push({ ...message, content: fitContent(message, { family, pdf, isLatest }) })
    } else if (message.role === 'tool') {
      const key = last?.keys.get(message.callId)
      if (last && key !== undefined) addResult(last.turn, key, message, at)
    } else {
      const { toolCalls = [] } = message
      const keys = keysOf(toolCalls)
      const calls = new Map(
        toolCalls.map((call) => [keys.get(call.callId) ?? call.callId, toSent(call, message)]),
      )
      last = { turn: { role: 'assistant', message, calls, results: [] }, keys }
      entries.push(last.turn)
    }
  }
  return withUserTurns(entries, family, output !== undefined)
}

/** The model's id for each call, unless another call of the message has that one. */
function keysOf(calls: ToolCall[]): Map<string, string> {
  const taken = new Set(calls.map(({ callId }) => callId))
  return new Map(
    calls.map(({ callId, modelCallId = callId }) => {
      const key = taken.has(modelCallId) ? callId : modelCallId
      taken.add(key)
      return [callId, key]
    }),
  )
}
