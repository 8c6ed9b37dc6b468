import { ForerunError } from '@forerun/runner'
import { messageOf, sleep } from '@forerun/tool-context'
import { ApplicationFailure, type Info } from '@temporalio/activity'
import { isGrpcServiceError, WorkflowNotFoundError, type WorkflowHandle } from '@temporalio/client'
import {
  historyIsFull,
  RECORD_SIGNAL,
  RECORD_UPDATE,
  STALE,
  type Lease,
  type News,
  type Piece,
} from '../protocol.js'
import type { Traffic } from './traffic.js'

const GRPC_FAILED_PRECONDITION = 9
/** The values of Temporal's `PendingActivityState` for started, and started with a pause requested. */
const RUNNING_STATES: readonly unknown[] = [2, 5]
/** An update usually takes milliseconds. */
const OVERDUE_MS = 2000

interface Options {
  handle: WorkflowHandle
  lease: Lease
  traffic: Traffic
  activity: Pick<Info, 'activityId' | 'attempt'>
  /** Missing if the workflow is of a release that takes no signals. */
  maxHistoryBytes: number | undefined
}

/**
 * Stores an attempt's pieces in the workflow's history. A piece goes by update, whose answer says
 * that the attempt still holds, and brings the news. But an update needs one of ten slots, and a
 * worker that takes workflow tasks, which one that is shutting down does not. A signal needs
 * neither, so it stands in for an update that gets no answer.
 */
export class Recorder {
  #count = 0
  readonly #options: Options

  constructor(options: Options) {
    this.#options = options
  }

  /** Gives 'over' if the attempt is, and throws if the piece may not have been stored. */
  store(content: Omit<Piece, 'number'>): Promise<News | 'over'> {
    const piece = { ...content, number: this.#count++ }
    return this.#options.traffic.records(() => this.#send(piece).catch(explain))
  }

  async #send(piece: Piece): Promise<News | 'over'> {
    const { traffic, maxHistoryBytes } = this.#options
    if (maxHistoryBytes === undefined) return this.#update(piece)
    const news = traffic.overdue === 0 && (await this.#tryUpdate(piece))
    return news || this.#signal(piece, maxHistoryBytes)
  }

  #update(piece: Piece): Promise<News> {
    const { handle, lease } = this.#options
    return handle.executeUpdate<News, [Lease, Piece]>(RECORD_UPDATE, { args: [lease, piece] })
  }

  /** Gives nothing if the update is overdue, or fails for a reason that a signal may not share. */
  async #tryUpdate(piece: Piece): Promise<News | undefined> {
    const { traffic } = this.#options
    const settled = new AbortController()
    const update = this.#update(piece).finally(() => settled.abort())
    const ended = update.catch(() => undefined)
    await sleep(OVERDUE_MS, settled.signal)
    if (!settled.signal.aborted) {
      traffic.overdue++
      void ended.then(() => traffic.overdue--)
      return undefined
    }
    return update.catch((error: unknown) => {
      if (isOver(error) || isFull(error)) throw error
      return undefined
    })
  }

  /**
   * Nothing answers a signal. But if the activity is still running once the signal is stored, the
   * workflow gets the piece before it can hear of the activity's end, and so keeps it.
   */
  async #signal(piece: Piece, maxHistoryBytes: number): Promise<News | 'over'> {
    const { handle, lease, activity } = this.#options
    await handle.signal(RECORD_SIGNAL, lease, piece)
    const { closeTime, historySize = 0, raw } = await handle.describe()
    const ours = raw.pendingActivities?.find(({ activityId }) => activityId === activity.activityId)
    const isRunning = ours?.attempt === activity.attempt && RUNNING_STATES.includes(ours.state)
    if (closeTime || !isRunning) return 'over'
    if (historySize > maxHistoryBytes) {
      throw new ForerunError('limit_exceeded', historyIsFull(maxHistoryBytes))
    }
    return { waiting: [] }
  }
}

/** Whether the workflow has ended, or has ended this attempt. */
export function isOver(error: unknown): boolean {
  const { cause } = error as Error
  const isStale = cause instanceof ApplicationFailure && cause.type === STALE
  return isStale || error instanceof WorkflowNotFoundError
}

/** Whether the workflow has no room for more history, or for more updates. */
function isFull(error: unknown): boolean {
  const { cause = error } = error as Error
  if (cause instanceof ApplicationFailure) return cause.type === 'limit_exceeded'
  if (!isGrpcServiceError(cause)) return false
  return (cause.code as number) === GRPC_FAILED_PRECONDITION && /limit/i.test(cause.message)
}

function explain(error: unknown): 'over' {
  if (isOver(error)) return 'over'
  if (error instanceof ForerunError) throw error
  const message = messageOf((error as Error).cause ?? error)
  if (isFull(error)) throw new ForerunError('limit_exceeded', message)
  throw new Error(message, { cause: error })
}
