import { changedFields, copy, getOwn, sameJson, setOwn } from '../util/json.js'
import type { CompiledSchema } from '../schema/compiled-schema.js'

/** Something that an attempt saw early, and the test of whether the final arguments agree. */
export interface Sighting {
  /** Names what differs, if something does. */
  differsIn(final: Record<string, unknown>): string | undefined
}

/** The sighting of one field's value. */
export function sawField(field: string, agrees: (value: unknown) => boolean): Sighting {
  return { differsIn: (final) => (agrees(getOwn(final, field)) ? undefined : field) }
}

/** The `args` of an attempt that began on partial arguments. It grows, and notes each read. */
export class LiveView {
  readonly args: Record<string, unknown>
  /** Whether the tool has looked for a field that had not come, or has listed the fields. */
  sawAbsence = false
  /** The tool's own copies, which it may change. */
  readonly #target: Record<string, unknown> = {}
  /** The same fields, untouched. */
  readonly #shown: Record<string, unknown> = {}
  readonly #written = new Set<string>()
  /** Keys that the tool has deleted. If it adds one again, that comes last. */
  readonly #deleted = new Set<string>()
  /** Keys that the tool has added, in that order. */
  readonly #added = new Set<string>()
  #final: Record<string, unknown> | undefined
  /** Reads that are on record since the last change, so that a loop notes each once. */
  readonly #noted = new Set<string>()
  readonly #schema: CompiledSchema
  #note: ((sighting: Sighting) => void) | undefined

  constructor(schema: CompiledSchema, note: (sighting: Sighting) => void) {
    this.#schema = schema
    this.#note = note
    this.args = new Proxy(this.#target, {
      get: (target, key): unknown => {
        this.#sawValue(key)
        return Reflect.get(target, key)
      },
      has: (target, key) => {
        this.#sawPresence(key)
        return Reflect.has(target, key)
      },
      getOwnPropertyDescriptor: (target, key) => {
        this.#sawPresence(key)
        this.#sawValue(key)
        return Reflect.getOwnPropertyDescriptor(target, key)
      },
      ownKeys: (target) => {
        this.#sawKeys()
        return [...this.#keys(), ...Object.getOwnPropertySymbols(target)]
      },
      preventExtensions: (target) => {
        this.#sawKeys()
        return Reflect.preventExtensions(target)
      },
      defineProperty: (target, key, descriptor) => {
        if (typeof key === 'string') {
          this.#written.add(key)
          if (!Object.hasOwn(target, key)) this.#added.add(key)
        }
        return Reflect.defineProperty(target, key, descriptor)
      },
      deleteProperty: (target, key) => {
        if (!Reflect.deleteProperty(target, key)) return false
        if (typeof key === 'string') {
          this.#written.add(key)
          this.#deleted.add(key)
          this.#added.delete(key)
        }
        return true
      },
    })
  }

  /** Adds a field that has arrived. */
  show(field: string, raw: unknown): void {
    const value = this.#schema.present([field], raw)
    if (sameJson(getOwn(this.#shown, field), value)) return
    setOwn(this.#shown, field, value)
    if (!this.#written.has(field)) setOwn(this.#target, field, copy(value))
    this.#noted.clear()
  }

  /** Turns into the final arguments, with whatever the tool has changed in its copies. */
  settle(final: Record<string, unknown>): void {
    this.#note = undefined
    this.#final = final
    for (const key of Object.keys(this.#shown)) {
      const gone = !Object.hasOwn(final, key) && !this.#written.has(key)
      if (gone) Reflect.deleteProperty(this.#target, key)
    }
    for (const key of Object.keys(final)) {
      const unchanged = Object.hasOwn(this.#shown, key) && sameJson(this.#shown[key], final[key])
      if (!unchanged && !this.#written.has(key)) setOwn(this.#target, key, copy(final[key]))
    }
  }

  /** The fields that the tool has changed. Looking at them is not noted as a read. */
  changes(): Map<string, unknown> {
    const changes = changedFields(this.#final ?? this.#shown, this.#target)
    for (const key of this.#written) changes.set(key, getOwn(this.#target, key))
    return changes
  }

  /** The keys in the order that a tool which had waited would find, after the same writes. */
  #keys(): string[] {
    const given = this.#final ? Object.keys(this.#final) : this.#schema.presentKeys(this.#shown)
    const kept = given.filter((key) => !this.#deleted.has(key))
    const keys = [...kept, ...this.#added, ...Object.getOwnPropertyNames(this.#target)]
    return inObjectOrder(keys.filter((key) => Object.hasOwn(this.#target, key)))
  }

  #isNew(read: string): boolean {
    if (!this.#note || this.#noted.has(read)) return false
    this.#noted.add(read)
    return true
  }

  #sawValue(key: string | symbol): void {
    if (typeof key !== 'string' || !this.#isNew(`value ${key}`)) return
    const seen = getOwn(this.#shown, key)
    this.sawAbsence ||= seen === undefined && this.#schema.shape.admits(key)
    this.#note?.(sawField(key, (value) => sameJson(seen, value)))
  }

  #sawPresence(key: string | symbol): void {
    if (typeof key !== 'string' || !this.#isNew(`presence ${key}`)) return
    const present = Object.hasOwn(this.#shown, key)
    this.sawAbsence ||= !present && this.#schema.shape.admits(key)
    this.#note?.({
      differsIn: (final) => (Object.hasOwn(final, key) === present ? undefined : key),
    })
  }

  #sawKeys(): void {
    if (!this.#isNew('keys')) return
    this.sawAbsence = true
    const seen = inObjectOrder(this.#schema.presentKeys(this.#shown))
    this.#note?.({
      differsIn(final) {
        const keys = Object.keys(final)
        const known = new Set(seen)
        return keys.find((key) => !known.has(key)) ?? seen.find((key, at) => keys[at] !== key)
      },
    })
  }
}

/** Each key once, and those that are indexes first, as any object lists them. */
function inObjectOrder(keys: string[]): string[] {
  return Object.keys(Object.fromEntries(keys.map((key) => [key, true])))
}
