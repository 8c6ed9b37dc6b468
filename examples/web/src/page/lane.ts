import { HttpAgent } from '@ag-ui/client'
import { EventType, type AGUIEvent, type Interrupt, type ResumeEntry } from '@ag-ui/core'
import type { Side } from '../api.js'
import { RunRecord } from './record.js'

/** Where a lane stands. */
export type Phase = 'idle' | 'running' | 'paused' | 'done' | 'stopped' | 'failed'

/** One side of a race: an AG-UI client, and a clock that leaves out the wait for a person. */
export class Lane {
  readonly side: Side
  readonly record = new RunRecord()
  phase: Phase = 'idle'
  error: string | undefined
  /** The approvals that have no answer yet. */
  asking: Interrupt[] = []
  readonly #onChange: () => void
  #client: HttpAgent | undefined
  #answers: ResumeEntry[] = []
  /** The server's time at which this lane's clock read zero. */
  #zero = 0
  /** The clock at the last event, and the page's time when that came. */
  #last = { at: 0, seenAt: 0 }

  constructor(side: Side, onChange: () => void) {
    this.side = side
    this.#onChange = onChange
  }

  get active(): boolean {
    return this.phase === 'running' || this.phase === 'paused'
  }

  /** Milliseconds. Events carry the server's times, so a busy page does not change the figures. */
  get now(): number {
    const { at, seenAt } = this.#last
    return this.phase === 'running' ? at + performance.now() - seenAt : at
  }

  start(raceId: string, prompt: string): void {
    this.#client = new HttpAgent({ url: `/api/races/${raceId}/${this.side}` })
    this.#client.addMessage({ id: crypto.randomUUID(), role: 'user', content: prompt })
    void this.#run()
  }

  /** The run goes on once each of its approvals has an answer. */
  answer(interruptId: string, approved: boolean): void {
    if (!this.asking.some(({ id }) => id === interruptId)) return
    this.asking = this.asking.filter(({ id }) => id !== interruptId)
    this.#answers.push({ interruptId, status: 'resolved', payload: { approved } })
    if (this.asking.length === 0) void this.#run(this.#answers.splice(0))
    this.#onChange()
  }

  /** Closing the connection is all it takes: the server then aborts the model and the tools. */
  stop(): void {
    if (!this.active) return
    this.#end('stopped')
    this.#client?.abortRun()
  }

  async #run(resume?: ResumeEntry[]): Promise<void> {
    const abortController = new AbortController()
    this.#last.seenAt = performance.now()
    this.phase = 'running'
    let failure = 'The connection closed before the run had ended.'
    try {
      await this.#client?.runAgent(
        { resume, abortController },
        { onEvent: ({ event }) => this.#add(event as AGUIEvent) },
      )
    } catch (error) {
      failure = `The request failed: ${error instanceof Error ? error.message : String(error)}`
    }
    const isLatest = this.#client?.abortController === abortController
    if (isLatest && (this.phase as Phase) === 'running') this.#end('failed', failure)
  }

  #add(event: AGUIEvent): void {
    if (this.phase !== 'running') return
    const time = event.timestamp ?? this.#zero + this.now
    if (event.type === EventType.RUN_STARTED) this.#zero = time - this.#last.at
    const at = time - this.#zero
    this.#last = { at: Math.max(at, this.#last.at), seenAt: performance.now() }
    this.record.add(event, at)
    if (event.type === EventType.RUN_ERROR) this.#end('failed', event.message)
    if (event.type === EventType.RUN_FINISHED) {
      this.asking = event.outcome?.type === 'interrupt' ? event.outcome.interrupts : []
      this.phase = this.asking.length > 0 ? 'paused' : 'done'
    }
    this.#onChange()
  }

  #end(phase: Phase, error?: string): void {
    this.#last.at = this.now
    this.phase = phase
    this.error = error
    this.asking = []
    this.#onChange()
  }
}
