import type { JournalEntry, UserMessage } from '@forerun/runner'
import { onAbort, sleep } from '@forerun/tool-context'
import { Context } from '@temporalio/activity'
import { isGrpcServiceError, type WorkflowHandle } from '@temporalio/client'
import { pieceAt } from '../payloads.js'
import {
  HANDOVER_QUERY,
  LISTEN_UPDATE,
  MESSAGE_QUERY,
  type Assignment,
  type Handover,
  type Lease,
  type News,
  type Notice,
  type Piece,
} from '../protocol.js'
import { isOver, Recorder } from './recorder.js'
import { Traffic } from './traffic.js'

const GRPC_RESOURCE_EXHAUSTED = 8
const ASK_AGAIN_MS = 2000

/** One attempt's line to its workflow. */
export class Link {
  readonly workflowId: string
  readonly delivery = crypto.randomUUID()
  /** Whether the workflow has said that this attempt is over. */
  isRevoked = false
  readonly #handle: WorkflowHandle
  readonly #lease: Lease
  readonly #traffic: Traffic
  readonly #recorder: Recorder
  readonly #over = new AbortController()

  constructor(assignment: Assignment) {
    const { client, info, cancellationSignal } = Context.current()
    const { workflowId = '', runId: execution = '' } = info.workflowExecution ?? {}
    const { runId, attempt, journalLength, maxHistoryBytes } = assignment
    this.workflowId = workflowId
    this.#handle = client.workflow.getHandle(workflowId, execution)
    this.#lease = { runId, attempt, journalLength, delivery: this.delivery }
    this.#traffic = Traffic.join(execution)
    this.#recorder = new Recorder({
      handle: this.#handle,
      lease: this.#lease,
      traffic: this.#traffic,
      activity: info,
      maxHistoryBytes,
    })
    onAbort(cancellationSignal, () => this.#over.abort(cancellationSignal.reason))
  }

  /** Aborts when the attempt is over: revoked, cancelled or closed. */
  get signal(): AbortSignal {
    return this.#over.signal
  }

  close(): void {
    this.#over.abort()
    this.#traffic.leave()
  }

  async readHandover(assignment: Assignment): Promise<[Handover, JournalEntry[]]> {
    // The query is how a later delivery learns that the run has gone on without it.
    let text = isFirstDelivery(assignment) ? (assignment.text ?? '') : ''
    while (text.length < assignment.length) {
      text += await this.#query<string>(HANDOVER_QUERY, text.length)
    }
    const [handover, ...entries] = text.split('\n').map((line): unknown => JSON.parse(line))
    return [handover as Handover, entries as JournalEntry[]]
  }

  readMessage(number: number): Promise<UserMessage> {
    return this.#query(MESSAGE_QUERY, number)
  }

  /** Resolves once the server has stored the entry. */
  async record(entry: JournalEntry, ends: Piece['ends']): Promise<News> {
    return this.#send({ text: await this.sendAllButLast(JSON.stringify(entry)), ends })
  }

  /** Sends as much of a long text as it takes to make the rest fit one piece, and gives the rest. */
  async sendAllButLast(text: string): Promise<string> {
    for (let from = 0; ;) {
      const piece = pieceAt(text, from)
      from += piece.length
      if (from === text.length) return piece
      await this.#send({ text: piece })
    }
  }

  /** Waits for a steering message later than `offered`. Gives nothing once the attempt is over. */
  listen(offered: number): Promise<News | undefined> {
    // With one id for all tries, they share one of the updates that Temporal allows.
    const updateId = `${LISTEN_UPDATE}/${crypto.randomUUID()}`
    const args: [Lease, number] = [this.#lease, offered]
    const ask = () =>
      this.#handle.executeUpdate<Notice, typeof args>(LISTEN_UPDATE, { args, updateId })
    return this.#traffic.listeners(async () => {
      while (!this.signal.aborted) {
        try {
          const notice = await this.#unlessOver(ask())
          if (notice !== 'over') return notice
          this.#revoke()
        } catch (error) {
          if (isOver(error)) this.#revoke()
          // Meanwhile, records still bring the messages, and heartbeats a cancellation.
          await sleep(ASK_AGAIN_MS, this.signal)
        }
      }
      return undefined
    })
  }

  async #send(piece: Piece): Promise<News> {
    const answer = this.isRevoked ? 'over' : await this.#recorder.store(piece)
    if (answer === 'over') throw this.#revoke()
    return answer
  }

  async #query<Answer>(name: string, at: number): Promise<Answer> {
    const ask = async () => {
      for (;;) {
        this.signal.throwIfAborted()
        try {
          return await this.#handle.query<Answer | undefined, unknown[]>(name, this.#lease, at)
        } catch (error) {
          if (!isBusy(error)) throw error
          await sleep(ASK_AGAIN_MS, this.signal)
        }
      }
    }
    const answer = await this.#unlessOver(this.#traffic.queries(ask))
    if (!answer) throw this.#revoke()
    return answer
  }

  /** The worker's connection cannot abort a request. */
  #unlessOver<Answer>(request: Promise<Answer>): Promise<Answer> {
    return new Promise((resolve, reject) => {
      const unwatch = onAbort(this.signal, () => reject(new Error('The attempt was stopped.')))
      request.then(resolve, reject).finally(unwatch)
    })
  }

  #revoke(): Error {
    this.isRevoked = true
    this.#over.abort('its workflow has ended this attempt')
    return new Error('The attempt is over.')
  }
}

/** An unpause, a retry and a reset each schedule the activity anew. */
function isFirstDelivery({ execution }: Assignment): boolean {
  const { info } = Context.current()
  return (
    execution === info.workflowExecution?.runId &&
    info.attempt === 1 &&
    info.currentAttemptScheduledTimestampMs === info.scheduledTimestampMs
  )
}

function isBusy(error: unknown): boolean {
  const { cause } = error as Error
  return isGrpcServiceError(cause) && (cause.code as number) === GRPC_RESOURCE_EXHAUSTED
}
