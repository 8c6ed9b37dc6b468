// The steps in a thread's life, as changes of a draft.
//
//   idle ─(send)→ running ─(only questions are left)→ waiting ─(decide, send, stop)→ running
//                    └─(the run ends)→ idle, or running again if messages have come meanwhile

import type { Message } from '@forerun/runner'
import type { Lease } from '../store/store.js'
import type { RunEnding, ThreadStatus } from '../types.js'
import type { Draft, Summary } from './draft.js'
import { ALL_LIVE, rangeFrom, type Head, type RunHead } from './layout.js'
import { sumOf } from './usage.js'

const TITLE_LENGTH = 80

export function statusOf({ run }: Head): ThreadStatus {
  if (!run) return 'idle'
  return run.claim ? 'running' : 'waiting'
}

/** Whether a run that nobody holds has something to do. */
export function hasWork({ head, queue, questions }: Pick<Summary, 'head' | 'queue' | 'questions'>) {
  const isDecided = questions.some(({ decision }) => decision !== undefined)
  return Boolean(head.run?.stop) || queue.length > 0 || isDecided
}

/**
 * Claims the thread for this process, if it has work and no live process has it. That begins a run,
 * wakes one that waits, or takes up one whose lease has run out.
 */
export function claimIfDue(draft: Draft, lease: Lease, trustsLeases: boolean): void {
  const { head } = draft
  const isLost = head.run?.claim !== undefined && draft.before.leaseExpired && trustsLeases
  if (!isLost && (head.run?.claim || !hasWork(draft))) return
  const run = (head.run ??= beginRun(draft))
  if (isLost && !run.handedOver) run.losses++
  delete run.handedOver
  run.claim = crypto.randomUUID()
  draft.lease = lease
  draft.remove(ALL_LIVE)
}

/** Ends the lease now, so that the next process to look takes the run up. */
export function handOver(draft: Draft, run: RunHead, group: string): void {
  run.handedOver = true
  draft.lease = { owner: '', group, ms: 0 }
}

/** Lets go of a run that only waits for decisions. */
export function pauseRun(draft: Draft): void {
  delete draft.head.run?.claim
  draft.lease = null
  draft.remove(ALL_LIVE)
}

/** Ends the run. Its messages are stored already. */
export function endRun(draft: Draft, ending: RunEnding): void {
  const { head } = draft
  head.spent = sumOf(head.spent, head.run?.spent ?? []).usageByModel
  head.lastRun = ending
  delete head.run
  draft.lease = null
  draft.questions = []
  draft.remove(rangeFrom('journal'))
  draft.remove(ALL_LIVE)
  if (draft.queue.every(({ stopped }) => stopped)) storeQueue(draft)
  head.settled = head.length
}

/** The start of the first of these messages that has any of the user's text. */
export function titleOf(messages: readonly Message[]): string | undefined {
  for (const message of messages) {
    if (message.role !== 'user' || message.fromRunner) continue
    const { content } = message
    const text =
      typeof content === 'string' ? content : content.find((part) => 'text' in part)?.text
    const line = text
      ?.trim()
      .slice(0, TITLE_LENGTH * 4)
      .replace(/\s+/g, ' ')
    if (line) return Array.from(line).slice(0, TITLE_LENGTH).join('')
  }
  return undefined
}

function beginRun(draft: Draft): RunHead {
  const { head } = draft
  storeQueue(draft)
  head.settled = head.length
  delete head.lastRun
  return {
    id: crypto.randomUUID(),
    base: head.length,
    agent: head.agent,
    entries: 0,
    spent: [],
    losses: 0,
  }
}

function storeQueue(draft: Draft): void {
  const { head, queue } = draft
  if (queue.length === 0) return
  for (const { id, message } of queue) draft.setMessage(head.length, { id, message })
  head.title ??= titleOf(queue.map(({ message }) => message))
  draft.queue = []
}
