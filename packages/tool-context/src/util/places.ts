/** A limited number of places, given out in the order in which calls ask for them. */
export class Places {
  readonly #limit: number
  readonly #holders = new Set<object>()
  readonly #waiting = new Map<object, () => void>()

  constructor(limit: number) {
    this.#limit = Math.floor(limit)
  }

  /** Whether `call` has a place now. If not, it joins the line, and `onTaken` tells when it has. */
  take(call: object, onTaken: () => void): boolean {
    if (this.#holders.size < this.#limit) this.#holders.add(call)
    if (this.#holders.has(call)) return true
    this.#waiting.set(call, onTaken)
    return false
  }

  /** Gives back the call's place, or takes it out of the line. */
  giveBack(call: object): void {
    this.#waiting.delete(call)
    if (!this.#holders.delete(call)) return
    const [next] = this.#waiting
    if (!next) return
    const [waiter, onTaken] = next
    this.#waiting.delete(waiter)
    this.#holders.add(waiter)
    onTaken()
  }
}
