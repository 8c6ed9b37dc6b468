import type { Question, ThreadState } from '../types.js'
import type { Summary } from './draft.js'
import { detailsOf, type StoredMessage } from './layout.js'
import { statusOf } from './steps.js'
import { sumOf } from './usage.js'

/** A thread as its user sees it. `firstAgent` is in charge until a run has said otherwise. */
export function stateOf(
  thread: Summary,
  stored: Iterable<StoredMessage>,
  firstAgent: string,
): ThreadState {
  const { head, queue } = thread
  const all = [...stored]
  return {
    status: statusOf(head),
    messages: [...all, ...queue].map(({ message }) => message),
    details: [...all.map(detailsOf), ...queue.map(({ id }) => ({ id, queued: true as const }))],
    pending: pendingOf(thread),
    ...sumOf(head.spent, head.run?.spent ?? []),
    agent: head.agent ?? firstAgent,
    ...(head.lastRun && { lastRun: head.lastRun }),
  }
}

/** The questions that can still be answered. */
export function pendingOf({ head, questions }: Summary): Question[] {
  if (head.run?.stop) return []
  return questions
    .filter(({ decision }) => decision === undefined)
    .map(({ asked, decision, ...question }) => question)
}
