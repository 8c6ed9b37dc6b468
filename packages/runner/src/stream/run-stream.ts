import type { Snapshot } from '@forerun/progressive-json'
import { ForerunError, onAbort, type UserMessage } from '@forerun/tool-context'
import { handled, WatchedPromise } from '@forerun/tool-context/internal'
import type { RunEvent } from '../events.js'
import { readUserMessages } from '../model/history.js'
import type { RunResult } from '../result.js'
import type { Channels } from './channels.js'
import { EventQueue } from './event-queue.js'
import { Inbox } from './inbox.js'
import { PartialOutput } from './partial-output.js'

/** A run in progress. Read its events with one `for await`; leaving that loop aborts the run. */
export interface RunStream<Context = unknown, Output = unknown> extends AsyncIterable<
  RunEvent<Context>
> {
  /** Settles whether or not the events are read. */
  readonly result: Promise<RunResult<Output>>
  /**
   * The structured answer as it grows, not yet validated. Each step gives a new object, which never
   * changes. Leaving this loop does not abort the run.
   */
  readonly partialOutput: AsyncIterable<Snapshot<Exclude<Output, string>>>
  /**
   * Adds a user's message to the history before the next request. It gives `false` if the run is
   * already over. Otherwise a `steer` event follows, or the message comes back as `undelivered`.
   */
  steer(this: void, message: string | UserMessage): boolean
}

/** Starts a run with channels to its reader, and a signal that also aborts when the reader leaves. */
export function streamRun<Context, Output>(
  outer: AbortSignal | undefined,
  start: (channels: Channels, signal: AbortSignal) => Promise<RunResult>,
): RunStream<Context, Output> {
  const [events, inbox, partialOutput] = [new EventQueue(), new Inbox(), new PartialOutput()]
  const controller = new AbortController()
  const unwatch = onAbort(outer, () => controller.abort(outer?.reason))
  const settle = async () => {
    try {
      return await start({ events, inbox, partialOutput }, controller.signal)
    } catch (error) {
      // Bad input fails before there is a run to hand the messages back.
      if (error instanceof ForerunError && inbox.hasMail) error.undelivered = inbox.take()
      throw error
    } finally {
      unwatch()
      inbox.close()
      events.close()
      partialOutput.close()
    }
  }
  const result = handled(settle())
  const onWait = () => events.noteWaitForRun()
  const watched = handled(new WatchedPromise<RunResult>((resolve) => resolve(result)))
  watched.onWait = onWait
  const partials = { [Symbol.asyncIterator]: () => partialOutput.read(result, onWait) }
  return {
    result: watched as Promise<RunResult<Output>>,
    partialOutput: partials as RunStream<Context, Output>['partialOutput'],
    steer: (message) => inbox.add(readUserMessages([message], 'The message for steer')),
    [Symbol.asyncIterator]: () =>
      events.iterator(result, () => controller.abort('its reader left')) as AsyncIterator<
        RunEvent<Context>
      >,
  }
}
