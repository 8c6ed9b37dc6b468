import type { FieldEvent, JsonPath, ProgressiveArgParserOptions } from './types.js'

type Container = Record<string, unknown> | unknown[]

/** An open object or array, and the key or index of the value that is being read in it. */
interface Frame {
  readonly container: Container
  readonly parent: Frame | undefined
  readonly depth: number
  key: string | number
}

/** Builds the values that the parser finds, and reports them. It knows nothing of syntax. */
export class Tree {
  readonly value: Record<string, unknown> = {}
  readonly partial: Record<string, unknown> = {}
  readonly #onText: ProgressiveArgParserOptions['onText']
  readonly #onValue: ProgressiveArgParserOptions['onValue']
  #frame: Frame = { container: this.partial, parent: undefined, depth: 1, key: '' }
  #fields: FieldEvent[] | undefined
  /** The current value's path, made when first needed and shared by its callbacks. */
  #path: JsonPath | undefined

  constructor({ onText, onValue }: ProgressiveArgParserOptions) {
    this.#onText = onText
    this.#onValue = onValue
  }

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

  /** Completes the innermost container. The root has no one to report to. */
  close(): void {
    const { container, parent } = this.#frame
    if (!parent) return
    this.#frame = parent
    // A grown array has spare room (V8: 17 slots for one item), which a copy does not keep.
    this.complete(Array.isArray(container) ? container.slice() : container)
  }

  /** Puts the current value, finished or not, into `partial`. */
  show(value: unknown): void {
    const { container, key } = this.#frame
    if (typeof key === 'number') (container as unknown[])[key] = value
    else setOwn(container as Record<string, unknown>, key, value)
  }

  /** The current string has grown by `delta` to `text`. */
  grow(text: string, delta: string): void {
    this.show(text)
    const onText = this.#onText
    onText?.(this.#currentPath(), delta)
  }

  complete(value: unknown): void {
    this.show(value)
    const frame = this.#frame
    if (!frame.parent) {
      const field = frame.key as string
      setOwn(this.value, field, value)
      ;(this.#fields ??= []).push({ field, value })
    }
    const onValue = this.#onValue
    onValue?.(this.#currentPath(), value)
    this.#path = undefined
    if (typeof frame.key === 'number') frame.key++
  }

  /** The top-level fields completed since the last call. */
  takeFields(): FieldEvent[] {
    const fields = this.#fields ?? []
    this.#fields = undefined
    return fields
  }

  #currentPath(): JsonPath {
    if (this.#path) return this.#path
    const path = []
    for (let frame: Frame | undefined = this.#frame; frame; frame = frame.parent) {
      path.push(frame.key)
    }
    return (this.#path = path.reverse())
  }
}

function setOwn(object: Record<string, unknown>, key: string, value: unknown): void {
  // Assigning to `__proto__` would replace the prototype.
  if (key !== '__proto__') object[key] = value
  else {
    const property = { value, writable: true, enumerable: true, configurable: true }
    Object.defineProperty(object, key, property)
  }
}
