// What workers may ask of a workflow. One set of handlers serves all of its runs. What a validator
// refuses leaves no trace in the history.

import type { UserMessage } from '@forerun/runner'
import {
  defineQuery,
  defineSignal,
  defineUpdate,
  setHandler,
  workflowInfo,
  type ApplicationFailure,
} from '@temporalio/workflow'
import { jsonBytes, pieceAt } from '../payloads.js'
import {
  HANDOVER_QUERY,
  historyIsFull,
  LISTEN_UPDATE,
  MAX_LISTENERS,
  MESSAGE_QUERY,
  RECORD_SIGNAL,
  RECORD_UPDATE,
  STALE,
  STORED,
  type Lease,
  type News,
  type Notice,
  type Piece,
} from '../protocol.js'
import { failure } from './failure.js'
import type { RunStore } from './run-store.js'
import { named, runs } from './runs.js'

export function serveWorkers(): void {
  setHandler(
    defineUpdate<News, [Lease, Piece]>(RECORD_UPDATE),
    (lease, piece) => {
      const run = named(lease.runId)
      run.journal.record(lease, piece)
      return run.news
    },
    { validator: checkRecord },
  )
  setHandler(defineSignal<[Lease, Piece]>(RECORD_SIGNAL), (lease, piece) => {
    runs.get(lease.runId)?.receiveSignal(lease, piece)
  })
  setHandler(
    defineUpdate<Notice, [Lease, number]>(LISTEN_UPDATE),
    (lease, offered) => named(lease.runId).listen(lease, offered),
    { validator: checkListener, unfinishedPolicy: 'ABANDON' },
  )
  setHandler(defineQuery<string | undefined, [Lease, number]>(HANDOVER_QUERY), (lease, from) => {
    const attempt = heldBy(lease)?.journal.current
    return attempt && pieceAt(attempt.handover, from)
  })
  setHandler(
    defineQuery<UserMessage | undefined, [Lease, number]>(MESSAGE_QUERY),
    (lease, number) => heldBy(lease)?.inbox.get(number),
  )
}

function heldBy(lease: Lease): RunStore | undefined {
  const run = runs.get(lease.runId)
  return run?.journal.isHeldBy(lease) ? run : undefined
}

function checkRecord(lease: Lease, piece: Piece): void {
  const run = runs.get(lease.runId)
  const verdict = run?.journal.judge(lease, piece)
  if (!run || verdict === 'stale') throw stale(lease)
  if (verdict === 'stored') throw failure(STORED, 'This piece is stored already.')
  const limit = run.maxHistoryBytes
  if (workflowInfo().historySize + jsonBytes(piece.text) > limit) {
    throw failure('limit_exceeded', historyIsFull(limit))
  }
}

function checkListener(...[lease]: [Lease, number]): void {
  if (!heldBy(lease)) throw stale(lease)
  if ([...runs.values()].filter(({ journal }) => journal.current?.notify).length < MAX_LISTENERS)
    return
  throw failure('limit_exceeded', `${MAX_LISTENERS} workers are listening already.`)
}

function stale({ attempt, runId }: Lease): ApplicationFailure {
  return failure(STALE, `Attempt ${attempt} of run "${runId}" is over.`)
}
