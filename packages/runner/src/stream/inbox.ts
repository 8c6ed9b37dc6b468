import type { UserMessage } from '@forerun/tool-context'

/** The messages that `steer` has sent to a run, until the run takes them. */
export class Inbox {
  /** Called for each new message. */
  onMail: (() => void) | undefined
  readonly #messages: UserMessage[] = []
  #closed = false

  get hasMail(): boolean {
    return this.#messages.length > 0
  }

  /** Gives `false` once the run is over. */
  add(messages: UserMessage[]): boolean {
    if (this.#closed) return false
    this.#messages.push(...messages)
    this.onMail?.()
    return true
  }

  take(): UserMessage[] {
    return this.#messages.splice(0)
  }

  /** Takes no more, and gives what was never taken. */
  close(): UserMessage[] {
    this.#closed = true
    return this.take()
  }
}
