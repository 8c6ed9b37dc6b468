// Every request holds the whole history, and most of it went out in the last one. What is worked
// out from a message is kept by its snapshot, so a message that the app has edited is never stale.

import type { Message } from '@forerun/tool-context'
import { copy, sameJson } from '@forerun/tool-context/internal'
import type { PortableTurn } from './portable-turn.js'
import { wellFormed } from './well-formed.js'

const snapshots = new WeakMap<Message, { seen: Message; snapshot: Message }>()

/**
 * A well-formed copy of a message, which nobody changes. It is the same object for as long as the
 * message stays as it is, so it and all that it holds can be the keys of a `WeakMap`.
 */
export function snapshotOf<Some extends Message>(message: Some): Some {
  const known = snapshots.get(message)
  // A copy shares its strings with the original, so this reads no text, however long.
  if (known && sameJson(message, known.seen)) return known.snapshot as Some
  const seen = copy(message)
  const snapshot = wellFormed(seen)
  snapshots.set(message, { seen, snapshot })
  // A snapshot that is passed on needs no second look.
  snapshots.set(snapshot, { seen: snapshot, snapshot })
  return snapshot
}

/** Wraps a function of a part of a snapshot, so that it runs once for each. */
export function oncePerSnapshot<Part extends object, Form extends object | string>(
  make: (part: Part) => Form,
): (part: Part) => Form {
  const forms = new WeakMap<Part, Form>()
  return (part) => {
    let form = forms.get(part)
    if (form === undefined) forms.set(part, (form = make(part)))
    return form
  }
}

/** Keeps the wire form of each assistant message, so that a request builds only the new ones. */
export class WireForms<Form> {
  readonly #kept = new WeakMap<Message, { inputs: unknown[]; form: Form }>()

  /** The form of a turn's message, which must not be changed. `settings` is all else that `make` reads. */
  of({ message, calls }: PortableTurn, settings: unknown[], make: () => Form): Form {
    const inputs = settings.slice()
    for (const { callId, toolName } of calls.values()) inputs.push(callId, toolName)
    const kept = this.#kept.get(message)
    if (kept && sameJson(inputs, kept.inputs)) return kept.form
    const form = make()
    this.#kept.set(message, { inputs, form })
    return form
  }
}
