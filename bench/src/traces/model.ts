import type { Message, Model, ModelEvent } from '@forerun/runner'
import { isSlow } from './calculate.js'
import type { Features } from './features.js'
import { sleep, toolNameOf } from './tools.js'
import type { Turn } from './timeline.js'

type Timed = [at: number, event: ModelEvent]

/**
 * A model that takes the recorded turns of one run at their recorded times. Any further turn that
 * background calls ask of it takes `shortTurnMs`.
 */
export function traceModel(turns: Turn[], shortTurnMs: number, features: Features): Model {
  const { turnsAhead = 0 } = features

  function reply(messages: readonly Message[]): Timed[] {
    const { next: index, oldestPending } = placeIn(messages)
    if (oldestPending < index - turnsAhead) {
      const callId = `wait_${messages.length}`
      return [
        [shortTurnMs, { type: 'tool-call-start', callId, toolName: 'wait' }],
        [shortTurnMs, { type: 'tool-call-delta', callId, delta: '{}' }],
        [shortTurnMs, { type: 'finish', reason: 'tool-calls' }],
      ]
    }
    const turn = turns[index]
    const slow =
      turn !== undefined && features.background === true && isSlow(turn, turns[index + 1])
    if (turn) return eventsOf(turn, index, slow)
    // A run that a person cut short has no answer to take time. One that had answered does so again.
    return answerAt(turns.at(-1)?.calls.length ? 0 : shortTurnMs)
  }

  return {
    async *stream({ messages }) {
      const startedAt = performance.now()
      for (const [at, event] of reply(messages)) {
        const wait = startedAt + at - performance.now()
        if (wait > 0) await sleep(wait)
        yield event
      }
    },
  }
}

/**
 * The next recorded turn, and the earliest whose result is still to come. They are read from the
 * history each time, since a request that was sent on a guess may not count.
 */
function placeIn(messages: readonly Message[]) {
  const pending = new Map<string, number>()
  let next = 0
  for (const message of messages) {
    if (message.role === 'assistant' && message.toolCalls?.[0]?.toolName !== 'wait') next++
    if (message.role !== 'tool') continue
    if (message.running) pending.set(message.callId, next - 1)
    if (message.resultOf) pending.delete(message.resultOf)
  }
  return { next, oldestPending: Math.min(...pending.values()) }
}

/** Only the times of the arguments matter, so each call has the same few fields. */
function eventsOf({ modelMs, calls }: Turn, turn: number, slow: boolean): Timed[] {
  const events = calls.flatMap((call, index): Timed[] => {
    const { kind, toolMs, fails = false, triggerAt, doomedAt, endAt } = call
    const callId = `call_${turn}_${index}`
    const delta = (delta: string) => ({ type: 'tool-call-delta', callId, delta }) as const
    // A cut would drop the later calls, and their time must not pass for a saving.
    const doomed = doomedAt !== undefined && index === calls.length - 1
    return [
      [triggerAt, { type: 'tool-call-start', callId, toolName: toolNameOf(call, slow) }],
      [triggerAt, delta(`{"job":${JSON.stringify({ kind, toolMs, fails, turn })},`)],
      ...(doomed ? [[doomedAt, delta('"doomed":true,')] satisfies Timed] : []),
      [endAt, delta('"rest":""}')],
    ]
  })
  if (calls.length === 0) return answerAt(modelMs)
  return [...events, [modelMs, { type: 'finish', reason: 'tool-calls' }]]
}

function answerAt(ms: number): Timed[] {
  return [
    [ms, { type: 'text-delta', delta: 'Done.' }],
    [ms, { type: 'finish', reason: 'stop' }],
  ]
}
