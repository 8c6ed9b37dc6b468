import type { UserMessage } from '@forerun/runner'
import { workflowInfo } from '@temporalio/workflow'
import type { Assignment, Handover, Lease, News, Notice, Piece } from '../protocol.js'
import { Approvals } from './approvals.js'
import { mayGoInline } from './inline-budget.js'
import { JournalStore, type Attempt } from './journal-store.js'
import type { DurableRunOptions } from './options.js'

const MAX_HISTORY_BYTES = 45_000_000

/** All that a workflow knows of one run. */
export class RunStore {
  readonly runId: string
  readonly options: DurableRunOptions
  readonly maxHistoryBytes: number
  readonly approvals: Approvals
  /** The steering messages that no stored entry holds, by number. */
  readonly inbox = new Map<number, UserMessage>()
  readonly journal = new JournalStore({
    onEntry: (delivered) => {
      this.approvals.noteEntry()
      for (const number of delivered) this.inbox.delete(number)
    },
    onSkip: () => this.approvals.forget(),
  })
  /** Whether the latest attempt failed because a model's reply broke off. */
  brokeOff = false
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
    const { journal } = this
    const { data, maxTurns, includeMessages } = this.options
    journal.catchUp()
    const head: Handover = {
      ...(journal.text === '' && { input }),
      data,
      maxTurns: maxTurns && finite(maxTurns),
      includeMessages,
      approvals: this.approvals.handOut(),
      news: this.news,
    }
    const handover = JSON.stringify(head) + journal.text
    const attempt = journal.open(handover)
    const assignment: Assignment = {
      runId: this.runId,
      attempt: attempt.number,
      journalLength: journal.text.length,
      agent,
      length: handover.length,
      ...(mayGoInline(handover) && { text: handover }),
      execution: workflowInfo().runId,
      maxHistoryBytes: this.maxHistoryBytes,
      runs,
      ...(this.brokeOff && { afterBreak: true }),
    }
    return [attempt, assignment]
  }

  receiveSignal(lease: Lease, piece: Piece): void {
    this.journal.receiveSignal(lease, piece)
    if (!this.journal.isFromBeforeReset(lease)) return
    // Not at once, so that it comes after all updates of this task, in a replay too.
    void Promise.resolve().then(() => this.approvals.endWait())
  }

  steer(message: UserMessage): void {
    this.inbox.set(++this.#messages, message)
    this.journal.current?.notify?.(this.news)
  }

  /** Whether a message has come that is later than this one, and still waits. */
  hasMessageAfter(number: number): boolean {
    return this.news.waiting.some((each) => each > number)
  }

  /** Resolves at the next steering message after `offered`, or when the attempt is over. */
  async listen(lease: Lease, offered: number): Promise<Notice> {
    const attempt = this.journal.claim(lease)
    if (!attempt) return 'over'
    if (this.hasMessageAfter(offered)) return this.news
    return await new Promise<Notice>((resolve) => {
      attempt.notify = (notice) => {
        attempt.notify = undefined
        resolve(notice)
      }
    })
  }
}

/** JSON has no Infinity. */
function finite(limit: number): number {
  return Math.min(limit, Number.MAX_SAFE_INTEGER)
}
