import { ForerunError } from '../errors.js'
import { changedFields, copy, getOwn, isPlainObject, sameJson } from '../util/json.js'
import { LiveView, sawField, type Sighting } from './live-view.js'
import { Waiters } from '../util/promises.js'
import type { StreamedArguments } from './streamed-arguments.js'

/** The complete, validated arguments. They come boxed, because a transform may give anything. */
export interface FinalArguments {
  value: unknown
}

/**
 * One attempt's reading of the arguments. Until it is settled, it serves what has streamed and
 * notes what the tool saw. From then on it serves the final arguments.
 */
export class ArgumentReader {
  readonly args: unknown
  readonly #signal: Pick<AbortSignal, 'throwIfAborted'>
  readonly #sightings: Sighting[] = []
  #partial: { source: StreamedArguments; view: LiveView } | undefined
  readonly #view: LiveView | undefined
  #final: unknown
  readonly #changes = new Waiters()

  constructor(
    from: StreamedArguments | FinalArguments,
    signal: Pick<AbortSignal, 'throwIfAborted'>,
  ) {
    this.#signal = signal
    if ('value' in from) {
      this.#final = from.value
      this.args = copy(from.value)
      return
    }
    const view = new LiveView(from.schema, (sighting) => this.#sightings.push(sighting))
    for (const [field, value] of from.valid) view.show(field, value)
    this.#partial = { source: from, view }
    this.#view = view
    this.args = view.args
  }

  /** Whether a field that has yet to come could contradict what the tool saw. */
  get sawAbsence(): boolean {
    return this.#partial?.view.sawAbsence ?? false
  }

  /** Lets waiting reads look again. */
  wake(): void {
    this.#changes.wake()
  }

  show(field: string, value: unknown): void {
    this.#partial?.view.show(field, value)
    this.wake()
  }

  /** Says how the final arguments contradict what the tool saw, if they do. */
  contradiction({ value }: FinalArguments): { reason: string; field?: string } | undefined {
    if (!isPlainObject(value)) {
      return { reason: 'the schema turned the arguments into another kind of value' }
    }
    for (const sighting of this.#sightings) {
      const field = sighting.differsIn(value)
      if (field !== undefined) return { reason: `"${field}" differs from what the tool saw`, field }
    }
    return undefined
  }

  settle({ value }: FinalArguments): void {
    if (isPlainObject(value)) this.#partial?.view.settle(value)
    this.#partial = undefined
    this.#sightings.length = 0
    this.#final = value
    this.wake()
  }

  /** The fields of `args` that the tool has changed, with `undefined` for one that it deleted. */
  changes(): Map<string, unknown> {
    return this.#view?.changes() ?? changedFields(this.#final, this.args)
  }

  /** A fresh copy of the final arguments. */
  final(): unknown {
    return copy(this.#final)
  }

  async field(name: string): Promise<unknown> {
    for (let source; (source = this.#source());) {
      if (!source.valid.has(name)) {
        await this.#changes.wait()
        continue
      }
      const seen = source.schema.present([name], source.valid.get(name))
      this.#sightings.push(sawField(name, (value) => sameJson(seen, value)))
      return copy(seen)
    }
    return copy(this.#finalField(name))
  }

  async *text(name: string): AsyncGenerator<string, void> {
    let seen = ''
    let ended = false
    let pieces = 0
    this.#sightings.push(
      sawField(name, (value) => {
        const text = value ?? ''
        return typeof text === 'string' && (ended ? text === seen : text.startsWith(seen))
      }),
    )
    for (let source; (source = this.#source());) {
      const feed = source.feed(name)
      if (pieces < feed.text.length) {
        // A reader that has fallen behind gets all that it missed in one piece.
        const piece = feed.text.slice(pieces).join('')
        pieces = feed.text.length
        seen += piece
        yield piece
      } else if ((ended = feed.state === 'valid')) return
      else await this.#changes.wait()
    }
    const text = this.#finalField(name) ?? ''
    if (typeof text !== 'string') throw wrongKind('text', name, 'a string')
    if (text.length > seen.length) yield text.slice(seen.length)
  }

  async *items(name: string): AsyncGenerator<unknown, void> {
    const seen: unknown[] = []
    let ended = false
    let stalled = false
    this.#sightings.push(
      sawField(name, (value) => {
        const items = value ?? []
        return Array.isArray(items) && sameJson(seen, ended ? items : items.slice(0, seen.length))
      }),
    )
    for (let source; (source = this.#source());) {
      const feed = source.feed(name)
      const index = seen.length
      if (!stalled && index < feed.items.length) {
        // Only the complete arguments can tell whether a failed element ends the call.
        const item = await source.checkItem(name, index)
        stalled = !item
        if (!item || !this.#source()) continue
        seen.push(source.schema.present([name, index], item.value))
        yield copy(seen[index])
      } else if ((ended = !stalled && feed.state === 'valid')) return
      else await this.#changes.wait()
    }
    const items = this.#finalField(name) ?? []
    if (!Array.isArray(items)) throw wrongKind('items', name, 'an array')
    for (const item of items.slice(seen.length) as unknown[]) {
      this.#signal.throwIfAborted()
      yield copy(item)
    }
  }

  /** The streaming arguments, or nothing once they are final. */
  #source(): StreamedArguments | undefined {
    this.#signal.throwIfAborted()
    return this.#partial?.source
  }

  #finalField(name: string): unknown {
    // A transform may have given an instance of a class.
    return isPlainObject(this.#final)
      ? getOwn(this.#final, name)
      : (this.#final as Record<string, unknown> | undefined)?.[name]
  }
}

function wrongKind(method: string, field: string, kind: string): ForerunError {
  return new ForerunError(
    'invalid_input',
    `ctx.${method}("${field}") needs a field that is ${kind}.`,
  )
}
