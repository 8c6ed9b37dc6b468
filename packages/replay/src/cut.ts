// A turn that the runner cut for `ctx.reject` has no end on record, since the model never wrote one.

import { ForerunError, type ModelRequest, type PartialTurn } from '@forerun/runner'
import { sleep } from '@forerun/tool-context'
import { throughJson, type RecordedTurn } from './cassette.js'
import { stopError } from './errors.js'

/** How much longer than the recorded turn a tool may take to reject its call again. */
const PATIENCE_MS = 5000

/** Notes on its turn what the model had of a reply that ended early, and gives that. */
export function recordPartial(
  turn: RecordedTurn,
  why: 'cut' | ForerunError,
  given: PartialTurn = {},
): PartialTurn {
  const last = turn.events.at(-1)
  // The recorder reads ahead, so the model may be further than the runner, and have finished.
  const partial = throughJson<PartialTurn>(
    last?.type === 'finish' ? { usage: last.usage, model: last.model } : given,
  )
  const { providerData, ...spending } = partial
  if (why === 'cut') turn.cut = throughJson(partial)
  else if (Object.keys(partial).length > 0) turn.partial = throughJson(spending)
  return partial
}

/** What the recorded model had of its reply. Of a turn that was recorded whole, that is its name. */
export function replayPartial({ cut, partial, events }: RecordedTurn): PartialTurn {
  const model = events.find((event) => event.type === 'finish')?.model
  return throughJson(cut ?? partial ?? (model ? { model } : {}))
}

/** Waits for the tool, which runs for real, to reject its call again. It always throws. */
export async function awaitCut(
  { events, durationMs }: RecordedTurn,
  { tools, signal }: ModelRequest,
): Promise<never> {
  const called = new Set(events.flatMap((event) => ('toolName' in event ? event.toolName : [])))
  const mayRecur = tools.some(({ name, early }) => early && called.has(name))
  const waitMs = Math.round(durationMs) + PATIENCE_MS
  if (mayRecur) await sleep(waitMs, signal)
  if (signal.aborted) throw stopError(signal.reason)
  const why = mayRecur
    ? `This time no call was rejected within ${waitMs} ms.`
    : 'No tool can reject a call that soon while early start is off.'
  throw new ForerunError(
    'replay_mismatch',
    `The recording of this turn was cut when a tool rejected its call, so it lacks the rest. ${why} Record with early: false to get whole turns.`,
  )
}
