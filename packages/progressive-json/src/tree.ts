import type { FieldEvent, JsonPath, ProgressiveArgParserOptions } from './types.js'

type Fields = Record<string, unknown>
type Container = Fields | unknown[]

/** An open object or array, and the key or index of the value that is being read in it. */
interface Frame {
  readonly container: Container
  readonly parent: Frame | undefined
  readonly depth: number
  key: string | number
}

/** Builds the values that the parser finds, and reports them. It knows nothing of syntax. */
export class Tree {
  readonly #onText: ProgressiveArgParserOptions['onText']
  readonly #onValue: ProgressiveArgParserOptions['onValue']
  /** The root is the only item of this array, so that it is built like any other value. */
  readonly #holder: unknown[] = [undefined]
  #frame: Frame = { container: this.#holder, parent: undefined, depth: 0, key: 0 }
  readonly #completeFields: Fields | undefined
  #newFields: FieldEvent[] | undefined
  /** The current value's path, made when first needed and shared by its callbacks. */
  #path: JsonPath | undefined
  /** The last snapshot, until something changes. */
  #snapshot: unknown

  /** With `completeFields`, the root is an object, and its fields are put there as they complete. */
  constructor({ onText, onValue }: ProgressiveArgParserOptions, completeFields?: Fields) {
    this.#onText = onText
    this.#onValue = onValue
    this.#completeFields = completeFields
    if (completeFields) this.open({})
  }

  /** All that has been read, changed in place as more comes. */
  get root(): unknown {
    return this.#holder[0]
  }

  /** How many objects and arrays are open. */
  get depth(): number {
    return this.#frame.depth
  }

  get inArray(): boolean {
    return typeof this.#frame.key === 'number'
  }

  setKey(key: string): void {
    this.#frame.key = key
  }

  open(container: Container): void {
    this.show(container)
    const parent = this.#frame
    const key = Array.isArray(container) ? 0 : ''
    this.#frame = { container, parent, depth: parent.depth + 1, key }
  }

  /** Completes the innermost container. */
  close(): void {
    const { container, parent } = this.#frame
    if (!parent) return
    this.#frame = parent
    // A grown array has spare room (V8: 17 slots for one item), which a copy does not keep.
    this.complete(Array.isArray(container) ? container.slice() : container)
  }

  /** Puts the current value, finished or not, into its container. */
  show(value: unknown): void {
    const { container, key } = this.#frame
    if (typeof key === 'number') (container as unknown[])[key] = value
    else setOwn(container as Fields, key, value)
    this.#snapshot = undefined
  }

  /** The current string has grown by `delta` to `text`. */
  grow(text: string, delta: string): void {
    this.show(text)
    const onText = this.#onText
    onText?.(this.#currentPath(), delta)
  }

  complete(value: unknown): void {
    const snapshot = this.#snapshot
    this.show(value)
    // A closing quote adds nothing to what has been shown.
    if (typeof value === 'string') this.#snapshot = snapshot
    const frame = this.#frame
    if (frame.depth === 0) return
    if (frame.depth === 1 && this.#completeFields) {
      const field = frame.key as string
      setOwn(this.#completeFields, field, value)
      ;(this.#newFields ??= []).push({ field, value })
    }
    const onValue = this.#onValue
    onValue?.(this.#currentPath(), value)
    this.#path = undefined
    if (typeof frame.key === 'number') frame.key++
  }

  /** The top-level fields completed since the last call. */
  takeFields(): FieldEvent[] {
    const fields = this.#newFields ?? []
    this.#newFields = undefined
    return fields
  }

  /** Only the open containers can still change, so only they are copied. */
  snapshot(): unknown {
    if (this.#snapshot !== undefined) return this.#snapshot
    let inner: Container | undefined
    for (let frame = this.#frame; frame.parent; frame = frame.parent) {
      const { container, key } = frame
      const copy = Array.isArray(container) ? container.slice() : { ...container }
      // The copy has this key as its own, so even `__proto__` is safe to assign.
      if (inner) (copy as Fields)[key] = inner
      inner = copy
    }
    return (this.#snapshot = inner ?? this.root)
  }

  #currentPath(): JsonPath {
    if (this.#path) return this.#path
    const path = []
    for (let frame = this.#frame; frame.parent; frame = frame.parent) path.push(frame.key)
    return (this.#path = path.reverse())
  }
}

function setOwn(object: Fields, key: string, value: unknown): void {
  if (key !== '__proto__') object[key] = value
  else {
    // Assigning to `__proto__` would replace the prototype.
    const property = { value, writable: true, enumerable: true, configurable: true }
    Object.defineProperty(object, key, property)
  }
}
