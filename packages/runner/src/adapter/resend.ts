import { ModelError } from '../errors.js'
import type { ModelEvent } from '../model/model.js'

type Events = AsyncIterable<ModelEvent>

interface Resend {
  /** Another request to send in place of the one that failed, if another may do better. */
  instead: (error: ModelError) => Events | undefined
  /** The server has taken the first request. */
  onTaken?: () => void
}

/**
 * The events of a request, or those of another if it fails before the model has written anything.
 * It is no generator, since one would cost several promises for each event.
 */
export function resendIfRefused(first: Events, { instead, onTaken }: Resend): Events {
  let events = first[Symbol.asyncIterator]()
  let isSettled = false

  async function nextUntilSettled(): Promise<IteratorResult<ModelEvent>> {
    try {
      const step = await events.next()
      // An empty delta only shows that the stream is alive.
      isSettled = step.done === true || !('delta' in step.value) || step.value.delta !== ''
      if (isSettled) onTaken?.()
      return step
    } catch (error) {
      isSettled = true
      const second = error instanceof ModelError && instead(error)
      if (!second) throw error
      events = second[Symbol.asyncIterator]()
      return events.next()
    }
  }

  const iterator: AsyncIterableIterator<ModelEvent> = {
    [Symbol.asyncIterator]: () => iterator,
    next: () => (isSettled ? events.next() : nextUntilSettled()),
    return: () => events.return?.() ?? Promise.resolve({ done: true, value: undefined }),
  }
  return iterator
}
