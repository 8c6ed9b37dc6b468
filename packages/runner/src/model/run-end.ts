import { LazyAbort } from '@forerun/tool-context/internal'
import type { ModelRequest } from './model.js'

/** What is known of a request's signal. `isUnused` is set while no client has been given it. */
const requests = new WeakMap<AbortSignal, { end: RunEnd; isUnused: boolean }>()

/** Aborts at the end of one run, for models that keep something between its requests. */
export class RunEnd extends LazyAbort {
  /** Makes the controller of one request of the run. */
  newRequest(): AbortController {
    const controller = new AbortController()
    requests.set(controller.signal, { end: this, isUnused: true })
    return controller
  }
}

/** Gives `true`, once, for a signal that lives only as long as one request of a run. */
export function claimSignal(signal: AbortSignal): boolean {
  const request = requests.get(signal)
  if (!request?.isUnused) return false
  request.isUnused = false
  return true
}

/** A copy of a request with another signal, for a model that wraps one. `runEndOf` holds for it. */
export function withSignal(request: ModelRequest, signal: AbortSignal): ModelRequest {
  const end = requests.get(request.signal)?.end
  if (end) requests.set(signal, { end, isUnused: false })
  return { ...request, signal }
}

/**
 * Gives one signal for all requests of a run, which aborts when that run ends, pauses or fails. It
 * goes by `request.signal`, and gives nothing for a request that no runner made.
 */
export function runEndOf(request: Pick<ModelRequest, 'signal'>): AbortSignal | undefined {
  return requests.get(request.signal)?.end.signal
}
