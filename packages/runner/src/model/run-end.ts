import { LazyAbort } from '@forerun/tool-context/internal'
import type { ModelRequest } from './model.js'

const runEnds = new WeakMap<AbortSignal, RunEnd>()

/** Aborts at the end of one run, for models that keep something between its requests. */
export class RunEnd extends LazyAbort {
  /** Makes the request with this signal one of the run's. */
  adopt(signal: AbortSignal): void {
    runEnds.set(signal, this)
  }
}

/** A copy of a request with another signal, for a model that wraps one. `runEndOf` holds for it. */
export function withSignal(request: ModelRequest, signal: AbortSignal): ModelRequest {
  runEnds.get(request.signal)?.adopt(signal)
  return { ...request, signal }
}

/**
 * Gives one signal for all requests of a run, which aborts when that run ends, pauses or fails. It
 * goes by `request.signal`, and gives nothing for a request that no runner made.
 */
export function runEndOf(request: Pick<ModelRequest, 'signal'>): AbortSignal | undefined {
  return runEnds.get(request.signal)?.signal
}
