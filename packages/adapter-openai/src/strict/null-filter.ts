import type { Json, JsonObject } from '@forerun/runner'
import type { TextFilter } from '@forerun/runner/adapter'
import { reachableFrom } from '@forerun/tool-context/schema'
import { allows, fieldOf, nullMeansAbsent } from './optional-fields.js'

/** An open object or array. */
interface Frame {
  isObject: boolean
  /** The schemas that may describe it. Each member that is read can rule some out. */
  schemas: JsonObject[]
  /** Whether only one of them applies, as against parts of an `allOf`. */
  exclusive: boolean
  key: string
  /** Whether a member has gone out, so that the next needs its comma. */
  hasMember: boolean
}

// A real key is far shorter. Past this the text goes on as it is, to meet the runner's limits.
const MAX_HELD = 64 * 1024

function parse(text: string): Json | undefined {
  try {
    return JSON.parse(text) as Json
  } catch {
    return undefined
  }
}

/**
 * Takes out of streaming JSON each `"key": null` that stands for an absent optional field. Only a
 * key is ever held back, until its value begins. Text that is not JSON is never mended.
 */
export class NullFilter implements TextFilter {
  readonly #root: JsonObject
  readonly #frames: Frame[] = []
  #state: 'value' | 'string' | 'member' | 'key' | 'colon' | 'null' | 'dropped' | 'after' | 'off' =
    'value'
  #out = ''
  /** The comma, key and colon of a member that may yet be dropped. */
  #held = ''
  /** The key, or a scalar that may tell the branches of a union apart. */
  #token = ''
  #escaped = false
  #inNumber = false

  constructor(schema: JsonObject) {
    this.#root = schema
  }

  push(text: string): string {
    for (let at = 0; at < text.length; at++) this.#step(text.charAt(at))
    if (this.#held.length > MAX_HELD) this.#giveUp('')
    const out = this.#out
    this.#out = ''
    return out
  }

  end(): string {
    this.#giveUp('')
    return this.push('')
  }

  #step(char: string): void {
    const frame = this.#frames.at(-1)
    const state = this.#state
    if (state === 'off') this.#out += char
    else if (!frame) {
      if (char === '{') this.#open(char, [this.#root])
      else if (char <= ' ') this.#out += char
      else this.#giveUp(char)
    } else if (state === 'string' || state === 'key') this.#inString(char, frame)
    else if (state === 'after') this.#afterValue(char, frame)
    else if (state === 'null') this.#inNull(char)
    else if (char <= ' ') this.#held += char
    else if (state === 'value') this.#beginValue(char, frame)
    else if (state === 'dropped') {
      if (char === ',' || char === '}') this.#afterValue(char, frame)
      else this.#giveUp(`null${char}`)
    } else if (state === 'member' && char === '}' && !this.#held.includes(',')) this.#close(char)
    else if (char === (state === 'member' ? '"' : ':')) {
      this.#held += char
      this.#token = state === 'member' ? char : ''
      this.#state = state === 'member' ? 'key' : 'value'
    } else this.#giveUp(char)
  }

  #inString(char: string, frame: Frame): void {
    const isKey = this.#state === 'key'
    if (isKey) this.#held += char
    else this.#out += char
    if (isKey || frame.schemas.length > 1) this.#token += char
    const closes = char === '"' && !this.#escaped
    this.#escaped = char === '\\' && !this.#escaped
    if (!closes) return
    this.#state = isKey ? 'colon' : 'after'
    if (!isKey) return
    const key = parse(this.#token)
    frame.key = typeof key === 'string' ? key : ''
  }

  #beginValue(char: string, frame: Frame): void {
    const { key } = frame
    const declaring = frame.schemas.filter((schema) => fieldOf(schema, key) !== undefined)
    if (frame.isObject && char === 'n' && this.#drops(declaring, key)) {
      this.#state = 'null'
      this.#inNull(char)
      return
    }
    this.#out += frame.hasMember || !frame.isObject ? this.#held : this.#held.replace(/^\s*,/, '')
    this.#held = ''
    frame.hasMember = true
    if (char === '{' || char === '[') {
      const children = frame.isObject
        ? declaring.map((schema) => fieldOf(schema, key))
        : frame.schemas.map((schema) => schema.items)
      this.#open(char, children)
      return
    }
    this.#state = char === '"' ? 'string' : 'after'
    if (char !== '"') {
      this.#afterValue(char, frame)
      return
    }
    this.#out += char
    this.#token = char
  }

  /** Where a union leaves it open, a `null` that some branch allows is kept. */
  #drops(declaring: JsonObject[], key: string): boolean {
    return (
      declaring.some((schema) => nullMeansAbsent(schema, key, this.#root)) &&
      !declaring.some((schema) => allows(fieldOf(schema, key), null, this.#root))
    )
  }

  #inNull(char: string): void {
    this.#token += char
    if (!'null'.startsWith(this.#token)) {
      this.#giveUp(char)
      return
    }
    this.#held += char
    if (this.#token !== 'null') return
    this.#held = this.#token = ''
    this.#state = 'dropped'
  }

  #afterValue(char: string, frame: Frame): void {
    if (char === '}' || char === ']') this.#close(char)
    else if (char !== ',') {
      this.#out += char
      if (frame.schemas.length > 1) this.#token += char
    } else if (frame.isObject) {
      // The comma has to wait, but a number is only known to be whole by what follows it.
      if (this.#inNumber) this.#out += ' '
      this.#narrow(frame)
      this.#held = char
      this.#state = 'member'
    } else {
      this.#out += char
      this.#state = 'value'
    }
    this.#inNumber = char >= '0' && char <= '9'
  }

  #narrow(frame: Frame): void {
    if (frame.schemas.length < 2) return
    const value = parse(this.#token) ?? null
    frame.schemas = frame.schemas.filter((schema) => {
      const property = fieldOf(schema, frame.key)
      if (property === undefined) return !frame.exclusive
      return value === null || allows(property, value, this.#root)
    })
  }

  #open(char: string, schemas: (Json | undefined)[]): void {
    const isObject = char === '{'
    const all = reachableFrom(schemas, this.#root)
    this.#frames.push({
      isObject,
      schemas: all.filter((schema) => (isObject ? schema.properties : schema.items)),
      exclusive: !all.some((schema) => schema.allOf),
      key: '',
      hasMember: false,
    })
    this.#out += char
    this.#state = isObject ? 'member' : 'value'
  }

  #close(char: string): void {
    this.#frames.pop()
    this.#out += this.#held + char
    this.#held = this.#token = ''
    this.#state = this.#frames.length > 0 ? 'after' : 'off'
  }

  #giveUp(char: string): void {
    this.#out += this.#held + char
    this.#held = ''
    this.#state = 'off'
  }
}
