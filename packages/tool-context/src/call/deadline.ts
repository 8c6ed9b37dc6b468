import { ForerunError } from '../errors.js'
import { now, startTimer } from '../util/clock.js'

/** Slow hooks may add this much to a call's time, or its `timeoutMs` again if that is more. */
const HOOK_ALLOWANCE_MS = 2000

/** A call's time limit. It counts only while it is set to, and leaves out waits for others. */
export class Deadline {
  #leftMs: number
  #allowanceMs: number
  #counting = false
  #cancelled = false
  #halt: (() => void) | undefined
  readonly #waits = { hook: 0, person: 0 }
  readonly #onExpiry: () => void

  constructor(ms: number, onExpiry: () => void) {
    this.#leftMs = ms
    this.#allowanceMs = Math.max(ms, HOOK_ALLOWANCE_MS)
    this.#onExpiry = onExpiry
  }

  count(counting: boolean): void {
    this.#counting = counting
    this.#update()
  }

  cancel(): void {
    this.#cancelled = true
    this.#update()
  }

  /** A wait for a hook is left out only up to the allowance, or a heartbeat would hide a hang. */
  pauseFor(wait: Promise<unknown>, who: 'hook' | 'person'): void {
    const resume = () => {
      this.#waits[who]--
      this.#update()
    }
    this.#waits[who]++
    this.#update()
    wait.then(resume, resume)
  }

  #update(): void {
    this.#halt?.()
    this.#halt = undefined
    if (!this.#counting || this.#cancelled || this.#waits.person > 0) return
    const since = now()
    const freeMs = this.#waits.hook > 0 ? this.#allowanceMs : 0
    const leftMs = this.#leftMs + freeMs
    // A tool that never lets the clock run for a whole tick would otherwise outrun the timer.
    if (leftMs < 0) queueMicrotask(this.#onExpiry)
    const stopTimer = startTimer(this.#onExpiry, Math.max(0, leftMs))
    this.#halt = () => {
      stopTimer()
      const spentMs = now() - since
      this.#allowanceMs -= Math.min(spentMs, freeMs)
      this.#leftMs -= Math.max(0, spentMs - freeMs)
    }
  }
}

/** The error of a call that used up its `timeoutMs`. */
export function timeoutError(tool: { name: string; timeoutMs?: number | undefined }): ForerunError {
  const message = `Tool "${tool.name}" timed out after ${String(tool.timeoutMs)} ms. It may have had an effect.`
  return new ForerunError('tool_timeout', message)
}
