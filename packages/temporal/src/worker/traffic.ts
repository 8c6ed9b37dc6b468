import pLimit from 'p-limit'
import { MAX_LISTENERS } from '../protocol.js'

/** With the listeners, this leaves two of Temporal's ten updates in flight to clients. */
const MAX_RECORDS = 4

const byExecution = new Map<string, Traffic>()

/** The queues in which this process's runs of one workflow wait for each other. */
export class Traffic {
  readonly records = pLimit(MAX_RECORDS)
  readonly listeners = pLimit(MAX_LISTENERS)
  /** Temporal keeps one query while the workflow is busy, and refuses the next. */
  readonly queries = pLimit(1)
  /** How many record updates are overdue, and still unanswered. */
  overdue = 0
  #users = 0
  readonly #execution: string

  private constructor(execution: string) {
    this.#execution = execution
  }

  static join(execution: string): Traffic {
    const traffic = byExecution.get(execution) ?? new Traffic(execution)
    byExecution.set(execution, traffic)
    traffic.#users++
    return traffic
  }

  leave(): void {
    if (--this.#users === 0) byExecution.delete(this.#execution)
  }
}
