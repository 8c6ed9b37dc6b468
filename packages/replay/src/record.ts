import type { ForerunError, Model, ModelEvent, ModelRequest, PartialTurn } from '@forerun/runner'
import { withSignal } from '@forerun/runner/adapter'
import { now, onAbort } from '@forerun/tool-context'
import {
  FORMAT,
  throughJson,
  toModelEvent,
  toRecordedRequest,
  VERSION,
  type Cassette,
  type RecordedTurn,
} from './cassette.js'
import { recordPartial } from './cut.js'
import { stopError, toRecordedError } from './errors.js'

/** A model that keeps what passes through it. */
export interface RecordingModel extends Model {
  /** It grows as the model streams, and can be saved with `JSON.stringify` at any time. */
  readonly cassette: Cassette
}

/** Wraps a model, and records each request with its events, their timing and any error. */
export function recordModel(model: Model): RecordingModel {
  const { provider, modelId } = model
  const labels = throughJson({ provider, modelId })
  const cassette: Cassette = { format: FORMAT, version: VERSION, ...labels, turns: [] }
  return { ...labels, cassette, stream: (request) => recordTurn(model, request, cassette) }
}

async function* recordTurn(
  model: Model,
  request: ModelRequest,
  cassette: Cassette,
): AsyncGenerator<ModelEvent, void> {
  const { signal } = request
  if (signal.aborted) throw stopError(signal.reason)
  const turn: RecordedTurn = { request: toRecordedRequest(request), events: [], durationMs: 0 }
  // A request on a wrong guess is no part of the run, and a replay without guesses never makes it.
  if (request.guess) void request.guess.then((counts) => counts && cassette.turns.push(turn))
  else cassette.turns.push(turn)

  const startedAt = now()
  const clock = () => (turn.durationMs = Math.round((now() - startedAt) * 10) / 10)
  const controller = new AbortController()
  let wakeReader: (() => void) | undefined
  let ending: { failure?: { thrown: unknown } } | undefined

  const end = (failure?: { thrown: unknown }) => {
    if (ending) return
    ending = { failure }
    clock()
    if (failure) turn.error = toRecordedError(failure.thrown)
    wakeReader?.()
  }
  const stop = () => {
    if (ending) return
    end({ thrown: stopError(signal.reason) })
    controller.abort(signal.reason)
  }
  let readSoFar: ((why: 'cut' | ForerunError) => PartialTurn) | undefined
  const replySoFar: ModelRequest['replySoFar'] = (read) => void (readSoFar = read)
  request.replySoFar?.((why) => recordPartial(turn, why, readSoFar?.(why)))
  // A server does not wait for its reader. So the model is read ahead, and the times are its own.
  const pump = async () => {
    for await (const event of model.stream(
      withSignal({ ...request, replySoFar }, controller.signal),
    )) {
      if (ending) return
      turn.events.push({ atMs: clock(), ...throughJson(event) })
      wakeReader?.()
      if (event.type !== 'finish') continue
      end()
      return
    }
    end()
  }

  const unwatch = onAbort(signal, stop)
  pump().catch((thrown: unknown) => end({ thrown }))
  try {
    for (let next = 0; !request.signal.aborted;) {
      const event = turn.events[next]
      if (event) {
        next++
        yield toModelEvent(event)
      } else if (ending?.failure) throw ending.failure.thrown
      else if (ending) return
      else await new Promise<void>((resolve) => (wakeReader = resolve))
    }
    throw stopError(signal.reason)
  } finally {
    unwatch()
    stop()
  }
}
