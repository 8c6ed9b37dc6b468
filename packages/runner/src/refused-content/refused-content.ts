// No content blocks a conversation. When a server refuses a request, the turn is tried again with
// notes in place of some images, files or long texts. Only once a request is taken are those parts
// marked in the history, where they stay whole.

import type { ForerunError, Message } from '@forerun/tool-context'
import { ModelError } from '../errors.js'
import type { Model, ModelRequest } from '../model/model.js'
import type { Ledger } from '../state/ledger.js'
import { hasRefusedParts, placeInHistory, placesRefusedBy, withNotes, type Place } from './parts.js'
import type { Suspect } from './trials.js'

const nameOf = ({ provider, modelId }: Model) => `${provider ?? ''}/${modelId ?? ''}`

/** The messages, with a note for each part that this model's server has refused before. */
export function withoutRefusedParts(
  ledger: Ledger,
  model: Model,
  messages: readonly Message[],
): readonly Message[] {
  if (!hasRefusedParts(ledger.saved.record.messages)) return messages
  return withNotes(messages, placesRefusedBy(messages, nameOf(model)))
}

/** Keeps the messages of one turn's request to what its server takes. */
export class RefusedContent {
  readonly #request: Pick<ModelRequest, 'messages'>
  readonly #ledger: Ledger
  readonly #model: string
  readonly #planned: readonly Message[]
  /** The planned messages, without what this model's server refused in earlier turns. */
  readonly #first: readonly Message[]
  #trials: Suspect[][] | undefined
  #leftOut: Place[] = []

  constructor(ledger: Ledger, model: Model, request: Pick<ModelRequest, 'messages'>) {
    const { messages } = request
    this.#request = request
    this.#ledger = ledger
    this.#model = nameOf(model)
    this.#planned = messages
    request.messages = this.#first = withoutRefusedParts(ledger, model, messages)
  }

  /** Takes a failed request. It gives 0 if the request now has other messages to try. */
  async waitAfter({
    error,
    written,
  }: {
    error: ForerunError
    written: number
  }): Promise<0 | undefined> {
    // A model that has begun to write has taken the request.
    if (written > 0 || !isRefusal(error)) return undefined
    // Loaded on first use, since most apps never meet a refusal.
    const trials = (await import('./trials.js')).trialsFor(error, this.#first)
    const next = trials.length > 0 && (this.#trials ??= trials).shift()
    if (!next) return undefined
    this.#leftOut = next.map(({ place }) => place)
    this.#request.messages = withNotes(this.#first, this.#leftOut)
    return 0
  }

  /** Marks in the history what the last request left out, now that the server has taken it. */
  markLeftOut(): void {
    const places = this.#leftOut
      .map((place) => placeInHistory(this.#ledger.saved.record.messages, this.#planned, place))
      .filter((place) => place !== undefined)
    if (places.length > 0)
      this.#ledger.apply({ type: 'content-refused', model: this.#model, places })
  }
}

function isRefusal(error: ForerunError): error is ModelError {
  if (!(error instanceof ModelError) || error.retryable) return false
  return error.reason === 'content_refused' || [400, 413, 415, 422].includes(error.status ?? 0)
}
