import type { PartialTurn } from '../model/model.js'

/** The part of an adapter that knows its server. It lives for one turn. */
export interface TurnDecoder<Event> {
  /** Sends the request. A refusal is thrown, as an error with the HTTP `status`. */
  send(signal: AbortSignal): Promise<Response>
  /** Takes one server event, parsed. Returning `'again'` has `send` go on with the same turn. */
  event(event: Event, name: string | undefined): 'again' | undefined
  /** The stream ended before `finish`; `marked` if with `[DONE]`. Unless this finishes it, the turn fails. */
  end?(marked: boolean): void
  /** The reply has ended early. Gives what is safe to send back of it, and its usage so far. */
  partial?(): PartialTurn
}
