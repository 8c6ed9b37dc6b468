import {
  createProgressiveArgParser,
  ProgressiveJsonError,
  type ProgressiveArgParser,
} from '@forerun/progressive-json'
import { ForerunError, messageOf } from '../errors.js'
import { MAX_DEPTH, type JsonObject } from '../util/json.js'
import { whenReady } from '../util/promises.js'
import type { CompiledSchema } from '../schema/compiled-schema.js'
import type { Part } from '../schema/part-checker.js'

/** Bounds on one call's argument text. */
export interface ArgumentLimits {
  /** How deep arrays and objects may nest. The default is 128, and more than 512 counts as 512. */
  maxArgumentDepth?: number | undefined
  /** How many characters the text may have. The default is 16 Mi. */
  maxArgumentLength?: number | undefined
}

/** The pieces of a string field, or the elements of an array field, that have come so far. */
export interface Feed {
  readonly text: string[]
  items: unknown[]
  /** A repeated key adds nothing to a closed feed. The check at the end finds the difference. */
  state: 'open' | 'closed' | 'valid'
}

interface Options extends ArgumentLimits {
  schema: CompiledSchema
  /** Whether a tool may read the arguments before they are complete. */
  live: boolean
  /** Gets each field that is valid by itself. */
  onValidField: (field: string, value: unknown) => void
  /** An async check of a field has finished, between two pushes. */
  onLateCheck: () => void
}

const QUOTED_LENGTH = 2000

/** The argument text of one call, and what is known of it so far. */
export class StreamedArguments {
  /** The fields that are complete and valid by themselves: coerced, but not transformed. */
  readonly valid = new Map<string, unknown>()
  readonly schema: CompiledSchema
  /** Set when the text can no longer become usable arguments. */
  error: ForerunError | undefined
  readonly #feeds = new Map<string, Feed>()
  readonly #parser: ProgressiveArgParser
  readonly #options: Options
  readonly #known = (field: string) => this.valid.get(field)
  #head = ''
  #blank = true

  constructor(options: Options) {
    this.#options = options
    this.schema = options.schema
    this.#parser = createProgressiveArgParser({
      lenient: true,
      maxDepth: wholeLimit(Math.min(options.maxArgumentDepth ?? 128, MAX_DEPTH)),
      maxLength: wholeLimit(options.maxArgumentLength ?? 16 * 2 ** 20),
      ...(options.live && {
        onText: (path, delta) => {
          if (path.length === 1) this.#openFeed(path[0])?.text.push(delta)
        },
        onValue: (path, value) => {
          if (path.length > 2) return
          const feed = this.#openFeed(path[0])
          if (feed && path.length === 1) feed.state = 'closed'
          else if (typeof path[1] === 'number') feed?.items.push(value)
        },
      }),
    })
  }

  /** The object as the model wrote it, once it is whole. */
  get whole(): JsonObject | undefined {
    return this.#parser.done && !this.error ? (this.#parser.value as JsonObject) : undefined
  }

  /** The top-level fields that are complete so far, valid or not, as the model wrote them. */
  get complete(): JsonObject {
    return { ...this.#parser.value } as JsonObject
  }

  /** Takes more text, and gives the fields that it completed. */
  push(delta: string): { field: string; value: unknown }[] {
    if (this.#head.length <= QUOTED_LENGTH) this.#head += delta.slice(0, QUOTED_LENGTH + 1)
    this.#blank &&= delta.trim() === ''
    try {
      const fields = this.#parser.push(delta)
      if (this.#options.live && !this.#parser.done) {
        for (const { field, value } of fields) this.#check(field, value)
      }
      return fields
    } catch (cause) {
      const limit = cause instanceof ProgressiveJsonError && cause.code.startsWith('max_')
      if (limit) this.#fail('limit_exceeded', `are too large: ${cause.message}`, cause)
      else this.#fail('invalid_json', `are not valid JSON: ${messageOf(cause)}`, cause)
      return []
    }
  }

  /** Ends the text. No text at all stands for `{}`, unless the model ran into its output limit. */
  close(hitOutputLimit: boolean): void {
    try {
      if (this.#blank && !hitOutputLimit) this.#parser.push('{}')
      this.#parser.end()
    } catch (cause) {
      const where = hitOutputLimit ? 'by the output limit' : 'before their end'
      this.#fail('arguments_cut', `were cut off ${where}`, cause)
    }
  }

  feed(field: string): Feed {
    let feed = this.#feeds.get(field)
    if (!feed) this.#feeds.set(field, (feed = { text: [], items: [], state: 'open' }))
    return feed
  }

  /** Checks an element that the field's feed holds. */
  checkItem(field: string, index: number): Part | Promise<Part> {
    const { items } = this.feed(field)
    const before = items.slice(0, Math.min(index, this.schema.shape.child(field).tupleLength))
    return this.schema.parts.item([field, index], items[index], before, this.#known)
  }

  #openFeed(field: string | number | undefined): Feed | undefined {
    const feed = this.feed(String(field))
    return feed.state === 'open' ? feed : undefined
  }

  #check(field: string, raw: unknown): void {
    const checking = whenReady(this.schema.parts.field(field, raw, this.#known), (part) => {
      if (!part) return
      const { value } = part
      const feed = this.feed(field)
      // An array that came inside a string has not streamed its elements.
      if (Array.isArray(value) && feed.items.length === 0) feed.items = value
      feed.state = 'valid'
      this.valid.set(field, value)
      this.#options.onValidField(field, value)
    })
    if (checking) void checking.then(this.#options.onLateCheck)
  }

  #fail(code: ForerunError['code'], problem: string, cause: unknown): void {
    const more = this.#head.length > QUOTED_LENGTH ? '…' : ''
    // Half of a surrogate pair would make the next request invalid.
    const head = this.#head.slice(0, QUOTED_LENGTH).replace(/[\ud800-\udbff]$/, '')
    const quote = this.#blank ? 'Nothing was received.' : `Received: ${head}${more}`
    this.error = new ForerunError(code, `The arguments ${problem.replace(/\.$/, '')}. ${quote}`, {
      cause,
    })
  }
}

/** The parser takes whole numbers. A limit that is not positive is left for it to refuse. */
function wholeLimit(limit: number): number {
  return limit > 0 ? Math.max(1, Math.floor(limit)) : limit
}
