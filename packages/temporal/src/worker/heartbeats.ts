import type { RunEvent } from '@forerun/runner'
import { Context } from '@temporalio/activity'
import { ProgressWindow } from '../progress.js'
import type { Assignment } from '../protocol.js'

/** Progress that comes within this time shares a heartbeat. */
const PROGRESS_MS = 100
/** The answer to a heartbeat is what tells of a paused activity, so even an idle run sends some. */
const LONGEST_IDLE_MS = 2000

/** Keeps the activity alive, and carries its progress. The SDK encodes each heartbeat, and sends some. */
export class Heartbeats {
  readonly #context = Context.current()
  readonly #runId: string
  readonly #window: ProgressWindow
  readonly #idleMs: number
  #timer: ReturnType<typeof setTimeout>
  #state: 'idle' | 'due' | 'stopped' = 'idle'

  constructor({ runId, runs }: Assignment) {
    const { heartbeatTimeoutMs } = this.#context.info
    this.#runId = runId
    this.#window = new ProgressWindow(runs)
    this.#idleMs = Math.min((heartbeatTimeoutMs || Infinity) / 5, LONGEST_IDLE_MS)
    this.#timer = setTimeout(this.#beat, this.#idleMs)
  }

  add(event: RunEvent & { type: 'tool-progress' }): void {
    this.#window.add(this.#runId, event)
    if (this.#state !== 'idle') return
    this.#state = 'due'
    clearTimeout(this.#timer)
    this.#timer = setTimeout(this.#beat, PROGRESS_MS)
  }

  stop(): void {
    this.#state = 'stopped'
    clearTimeout(this.#timer)
  }

  readonly #beat = (): void => {
    this.#context.heartbeat(this.#window.heartbeat)
    this.#state = 'idle'
    this.#timer = setTimeout(this.#beat, this.#idleMs)
  }
}
