import { OutputParser } from '../answer/output.js'
import type { RunScope } from '../scope/run-scope.js'
import type { TextMark } from './event-queue.js'

/** Takes the text of one reply to the stream: as deltas, and as a structured answer that grows. */
export class LiveText {
  readonly #run: RunScope
  readonly #mark: TextMark = { wasRead: false, isWithdrawn: false }
  readonly #parser: OutputParser | undefined

  constructor(run: RunScope) {
    this.#run = run
    this.#parser = run.agent.output ? new OutputParser() : undefined
  }

  /** Whether a reader has taken any of it, reasoning aside. */
  get wasRead(): boolean {
    return this.#mark.wasRead
  }

  send(type: 'text-delta' | 'reasoning-delta', delta: string): void {
    const run = this.#run
    if (type === 'reasoning-delta') return run.notifyStream({ type, delta })
    run.notifyStream({ type, delta }, this.#mark)
    if (!this.#parser) return
    for (const field of this.#parser.push(delta)) {
      run.notifyStream({ type: 'output-field', ...field }, this.#mark)
    }
    run.partialOutput?.update(this.#parser, this.#mark)
  }

  /** Takes back what no reader has taken yet. */
  withdraw(): void {
    this.#mark.isWithdrawn = true
  }
}
