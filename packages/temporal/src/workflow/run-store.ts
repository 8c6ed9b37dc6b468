import type { UserMessage } from '@forerun/runner'
import { workflowInfo } from '@temporalio/workflow'
import type { Assignment, Handover, Lease, News, Notice, Piece } from '../protocol.js'
import { Approvals } from './approvals.js'
import { mayGoInline } from './inline-budget.js'
import type { DurableRunOptions } from './options.js'

const MAX_HISTORY_BYTES = 45_000_000

/** One worker's try at the run, from its start to a pause, an end or a failure. */
export interface Attempt {
  number: number
  handover: string
  /** The delivery of the activity that was heard first. No other is heard after it. */
  delivery?: string
  /** How many pieces it has stored. */
  pieces: number
  /** The pieces so far of an entry or outcome. They are dropped with the attempt. */
  partial: string
  advanced: boolean
  /** Answers the worker, if it is listening. */
  notify?: ((notice: Notice) => void) | undefined
}

/** All that a workflow knows of one run. It keeps the journal as text, and never reads it. */
export class RunStore {
  readonly runId: string
  readonly options: DurableRunOptions
  readonly maxHistoryBytes: number
  readonly approvals: Approvals
  /** The steering messages that no stored entry holds, by number. */
  readonly inbox = new Map<number, UserMessage>()
  /** The only attempt whose worker is heard. */
  current: Attempt | undefined
  #journal = ''
  #attempts = 0
  #messages = 0

  constructor(runId: string, options: DurableRunOptions) {
    this.runId = runId
    this.options = options
    this.maxHistoryBytes = finite(options.maxHistoryBytes ?? MAX_HISTORY_BYTES)
    this.approvals = new Approvals(runId, options.approve)
  }

  get news(): News {
    return { waiting: [...this.inbox.keys()] }
  }

  /** Starts the next attempt, and gives the argument of its activity. */
  begin(agent: string, input: unknown, runs: number): [Attempt, Assignment] {
    const { data, maxTurns, includeMessages } = this.options
    const head: Handover = {
      ...(this.#journal === '' && { input }),
      data,
      maxTurns: maxTurns && finite(maxTurns),
      includeMessages,
      approvals: this.approvals.handOut(),
      news: this.news,
    }
    const handover = JSON.stringify(head) + this.#journal
    const attempt = this.#open(this.#attempts + 1, handover)
    const assignment: Assignment = {
      runId: this.runId,
      attempt: attempt.number,
      agent,
      length: handover.length,
      ...(mayGoInline(handover) && { text: handover }),
      execution: workflowInfo().runId,
      maxHistoryBytes: this.maxHistoryBytes,
      runs,
    }
    return [attempt, assignment]
  }

  /** From here on, the attempt's worker can record nothing, and so confirm nothing. */
  revoke(): void {
    this.current?.notify?.('over')
    this.current = undefined
  }

  isHeldBy({ attempt, delivery = '' }: Lease): boolean {
    return this.current?.number === attempt && (this.current.delivery ?? delivery) === delivery
  }

  /** Whether the journal has entries that this delivery of the attempt's activity did not know. */
  isOutdated(attempt: Attempt, delivery: string | undefined): boolean {
    if (attempt.number < this.#attempts) return true
    return delivery !== undefined && (attempt.delivery ?? delivery) !== delivery
  }

  /** Whether a piece is the next to be stored. */
  judge(lease: Lease, { number }: Piece): 'next' | 'stored' | 'stale' {
    const isHeld = this.isHeldBy(lease)
    if (!isHeld && !this.#isFromBeforeReset(lease)) return 'stale'
    const next = isHeld ? (this.current?.pieces ?? 0) : 0
    if (number === undefined || number === next) return 'next'
    return number < next ? 'stored' : 'stale'
  }

  record(lease: Lease, { text, ends }: Piece): News {
    if (this.#isFromBeforeReset(lease)) {
      this.approvals.forget()
      this.#open(lease.attempt, '')
    }
    const attempt = this.#claim(lease)
    if (!attempt) return this.news
    attempt.pieces++
    attempt.partial += text
    if (ends) {
      this.#journal += `\n${attempt.partial}`
      attempt.partial = ''
      attempt.advanced ||= ends.advanced
      this.approvals.noteEntry()
      for (const number of ends.delivered) this.inbox.delete(number)
    }
    return this.news
  }

  steer(message: UserMessage): void {
    this.inbox.set(++this.#messages, message)
    this.current?.notify?.(this.news)
  }

  /** Whether a message has come that is later than this one, and still waits. */
  hasMessageAfter(number: number): boolean {
    return this.news.waiting.some((each) => each > number)
  }

  /** Resolves at the next steering message after `offered`, or when the attempt is over. */
  async listen(lease: Lease, offered: number): Promise<Notice> {
    const attempt = this.#claim(lease)
    if (!attempt) return 'over'
    if (this.hasMessageAfter(offered)) return this.news
    return await new Promise<Notice>((resolve) => {
      attempt.notify = (notice) => {
        attempt.notify = undefined
        resolve(notice)
      }
    })
  }

  /**
   * A reset takes the workflow back, and then gives it the later updates and signals again. Only so
   * can a record name an attempt that has not begun. What it records has happened, so it is kept.
   */
  #isFromBeforeReset({ attempt }: Lease): boolean {
    return this.#attempts > 0 && attempt > this.#attempts
  }

  #open(number: number, handover: string): Attempt {
    this.revoke()
    this.#attempts = number
    return (this.current = { number, handover, pieces: 0, partial: '', advanced: false })
  }

  #claim({ delivery = '' }: Lease): Attempt | undefined {
    if (this.current) this.current.delivery ??= delivery
    return this.current
  }
}

/** JSON has no Infinity. */
function finite(limit: number): number {
  return Math.min(limit, Number.MAX_SAFE_INTEGER)
}
