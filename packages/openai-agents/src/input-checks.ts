/** Knows whether the input guardrails that a run has begun have all passed. */
export class InputChecks {
  #unpassed = 0
  #waiting: (() => void)[] = []

  get passed(): boolean {
    return this.#unpassed === 0
  }

  /** Notes a check that has begun, and gives the function to call if it passes. */
  begin(): () => void {
    this.#unpassed++
    return () => {
      if (--this.#unpassed === 0) for (const callback of this.#waiting.splice(0)) callback()
    }
  }

  whenPassed(callback: () => void): void {
    this.#waiting.push(callback)
  }
}
