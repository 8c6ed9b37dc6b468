import { onAbort } from '@forerun/tool-context'
import type { OpenThread } from '../open-thread.js'
import type { ThreadEvent } from '../types.js'
import { Differ } from './differ.js'

/** How long a first snapshot waits for the text and progress of a run in another process. */
const LIVE_WAIT_MS = 1500

/** A snapshot and then events, until the loop is left, the signal aborts or the threads close. */
export function watch(
  use: () => { thread: OpenThread; release: () => void },
  firstAgent: string,
  outer: AbortSignal | undefined,
): AsyncIterableIterator<ThreadEvent> {
  const left = new AbortController()
  const events = eventsOf(use, firstAgent, left, outer)
  const iterator: AsyncIterableIterator<ThreadEvent> = {
    [Symbol.asyncIterator]: () => iterator,
    next: () => events.next(),
    // A generator's own `return` would wait behind a pending `next`, on an idle thread for ever.
    return() {
      left.abort()
      return events.return()
    },
  }
  return iterator
}

async function* eventsOf(
  use: () => { thread: OpenThread; release: () => void },
  firstAgent: string,
  left: AbortController,
  outer: AbortSignal | undefined,
): AsyncGenerator<ThreadEvent, void> {
  const { signal } = left
  if (outer?.aborted) return
  const { thread, release } = use()
  const unwatch = onAbort(outer, () => left.abort())
  const { mirror, unobserve } = thread.observe()
  const differ = new Differ(firstAgent)
  const isOver = () => signal.aborted || thread.isClosed
  try {
    await mirror.catchUp({ reload: true })
    const giveUpAt = Date.now() + LIVE_WAIT_MS
    while (mirror.awaitsLive && !isOver() && Date.now() < giveUpAt) {
      await thread.nextChange(signal, giveUpAt - Date.now())
    }
    while (!isOver()) {
      const events = differ.next(mirror)
      if (events.length === 0) await thread.nextChange(signal)
      for (const event of events) if (!signal.aborted) yield event
    }
  } finally {
    unwatch()
    unobserve()
    release()
  }
}
