import type { EventQueue } from './event-queue.js'
import type { Inbox } from './inbox.js'
import type { PartialOutput } from './partial-output.js'

/** A streamed run's links to its reader. An inner run shares only the events. */
export interface Channels {
  events: EventQueue | undefined
  inbox: Inbox | undefined
  partialOutput: PartialOutput | undefined
}
