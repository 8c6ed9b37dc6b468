import { ForerunError, type Model, type ModelEvent, type ModelRequest } from '@forerun/runner'
import { now, sleep } from '@forerun/tool-context'
import { toModelEvent, toRecordedRequest, type Cassette, type RecordedTurn } from './cassette.js'
import { awaitCut, replayPartial } from './cut.js'
import { fromRecordedError, stopError } from './errors.js'
import { byOrder, byRequest } from './match.js'
import { readCassette } from './read-cassette.js'

/** The options of `replayModel`. */
export interface ReplayOptions {
  /** 1, the default, is the recorded pace, 2 is twice as fast, and `Infinity` is at once. */
  speed?: number | undefined
  /**
   * `'request'`, the default, plays the turn that has the same request, or fails with the
   * difference. `'order'` plays each turn once, in order, whatever is asked.
   */
  match?: 'request' | 'order' | undefined
}

const MATCHERS = { request: byRequest, order: byOrder }

/** A model that plays a cassette. It throws `invalid_cassette` for a damaged or newer one. */
export function replayModel(cassette: Cassette, options: ReplayOptions = {}): Model {
  const { speed = 1, match = 'request' } = options
  if (typeof speed !== 'number' || !(speed > 0)) {
    const message = `speed must be a number above 0, or Infinity for no waiting, not ${String(speed)}.`
    throw new ForerunError('invalid_input', message)
  }
  if (!Object.hasOwn(MATCHERS, match)) {
    throw new ForerunError('invalid_input', `match must be "request" or "order", not "${match}".`)
  }
  const { provider, modelId, turns } = readCassette(cassette)
  const pick = MATCHERS[match](turns)
  return {
    provider,
    modelId,
    async *stream(request) {
      const startedAt = now()
      const { signal } = request
      if (signal.aborted) throw stopError(signal.reason)
      if (request.guess && match === 'order') {
        throw new ForerunError('replay_mismatch', 'A replay by order takes no request on a guess.')
      }
      const turn = pick(toRecordedRequest(request))
      request.replySoFar?.(() => replayPartial(turn))
      // Each deadline counts from the start, so late timers and slow readers do not add up.
      yield* play(turn, request, (atMs) => waitUntil(startedAt + atMs / speed, signal))
    },
  }
}

async function* play(
  turn: RecordedTurn,
  request: ModelRequest,
  reach: (atMs: number) => Promise<void>,
): AsyncGenerator<ModelEvent, void> {
  const { events, durationMs, error, cut } = turn
  for (const event of events) {
    await reach(event.atMs)
    yield toModelEvent(event)
    if (event.type === 'finish') return
  }
  if (cut) await awaitCut(turn, request)
  await reach(durationMs)
  if (error) throw fromRecordedError(error)
}

async function waitUntil(deadline: number, signal: AbortSignal): Promise<void> {
  const left = deadline - now()
  if (left > 0) await sleep(left, signal)
  if (signal.aborted) throw stopError(signal.reason)
}
