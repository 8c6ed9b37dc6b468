// What it takes to play a cassette that another app has recorded.

import { createProgressiveArgParser } from '@forerun/progressive-json'
import type { RecordedTurn } from '@forerun/replay'
import { defineTool, type Message, type Tool, type ToolContext } from '@forerun/runner'
import { REJECTED } from '../api.js'
import { work } from './tools.js'

/** A cassette holds the model's timing and not the tools', so a stand-in's time is made up. */
const STAND_IN_MS = 1000

/** Stands in for a tool that this example lacks. It does nothing, and gives the recorded result. */
export function standIn(name: string, firstField: string | undefined, turns: RecordedTurn[]): Tool {
  return defineTool({
    name,
    schema: { type: 'object' },
    early: firstField === undefined ? true : { triggerFields: [firstField] },
    async *execute(_, ctx) {
      yield* work(STAND_IN_MS, 10, () => 'Stand-in', ctx)
      const result = recordedResult(turns, ctx)
      const text = textOf(result) ?? '(The recording has no result for this call.)'
      if (result?.isError && text.startsWith(REJECTED)) ctx.reject(text.slice(REJECTED.length))
      return text
    },
  })
}

/** Gives a turn that was cut an end, which the side that waits needs. Calls keep their whole fields. */
export function withEnd(turn: RecordedTurn): RecordedTurn {
  if (!turn.cut) return turn
  const { request, durationMs } = turn
  const events = turn.events.filter(({ type }) => type !== 'finish').map((event) => ({ ...event }))
  const deltas = events.filter((event) => event.type === 'tool-call-delta')
  for (const id of new Set(deltas.map(({ callId }) => callId))) {
    const pieces = deltas.filter(({ callId }) => callId === id)
    let rest = wholeFields(pieces.map(({ delta }) => delta).join(''))
    for (const piece of pieces) {
      piece.delta = piece === pieces.at(-1) ? rest : rest.slice(0, piece.delta.length)
      rest = rest.slice(piece.delta.length)
    }
  }
  events.push({ atMs: durationMs, type: 'finish', reason: 'tool-calls' })
  return { request, durationMs, events }
}

/** A message's content in words. */
export function textOf(message: Message | undefined): string | undefined {
  if (!message || typeof message.content === 'string') return message?.content as string | undefined
  return message.content
    .map((part) => (part.type === 'text' ? part.text : `[${part.type}]`))
    .join(' ')
}

/** The result of a background call came in a later turn. */
function recordedResult(turns: RecordedTurn[], { messages, callId }: ToolContext) {
  const turn = messages.filter(({ role }) => role === 'assistant').length
  const resultsIn = (some: RecordedTurn[]) =>
    some.flatMap(({ request }) => request.messages).filter((message) => message.role === 'tool')
  const next = turns.slice(turn + 1, turn + 2)
  // The recorded run may have replaced an id that its server had used before.
  const replies = next[0]?.request.messages.filter((message) => message.role === 'assistant')
  const recorded = replies?.[turn]?.toolCalls?.find(({ modelCallId }) => modelCallId === callId)
  const id = recorded?.callId ?? callId
  const first = resultsIn(next).findLast((m) => m.callId === id)
  return first?.running ? resultsIn(turns).find((m) => m.resultOf === id) : first
}

function wholeFields(text: string): string {
  const parser = createProgressiveArgParser({ lenient: true })
  try {
    parser.push(text)
  } catch {
    return text
  }
  return JSON.stringify(parser.value)
}
