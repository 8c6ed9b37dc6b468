import type { PendingCall, RunInput } from '@forerun/runner'
import {
  ActivityCancellationType,
  ActivityFailure,
  ApplicationFailure,
  CancellationScope,
  scheduleActivity,
  sleep,
  uuid4,
} from '@temporalio/workflow'
import { ACTIVITY, STALE, type Report } from '../protocol.js'
import { causeOf, failure, finalFailure, isBreak, retryWait } from './failure.js'
import { serveClients } from './client-handlers.js'
import { checkOptions, type DurableRunOptions, type DurableRunResult } from './options.js'
import { RunStore } from './run-store.js'
import { enlist, runs } from './runs.js'
import { serveWorkers } from './worker-handlers.js'

type Outcome = DurableRunResult | { status: 'paused'; pending: PendingCall[] }
type Ending =
  | { outcome: Outcome; offered: number }
  | { cause: ApplicationFailure; advanced: boolean }
  /** The activity was unpaused or reset, or the workflow was, and its argument is out of date. */
  | 'outdated'

/**
 * Runs the worker's agent of this name to its end, across approvals and lost workers. A run that
 * fails throws an `ApplicationFailure` whose `type` is Forerun's error code.
 */
export async function durableRun<Output = unknown>(
  agent: string,
  input: RunInput,
  options: DurableRunOptions = {},
): Promise<DurableRunResult<Output>> {
  if (typeof agent !== 'string') {
    throw failure('invalid_input', 'durableRun takes the name of an agent that the worker has.')
  }
  checkOptions(options)
  const run = new RunStore(options.runId ?? uuid4(), options)
  const withdraw = enlist(run)
  serveWorkers()
  serveClients()
  const scope = CancellationScope.current()
  // A scope that cannot be cancelled hears of the request too.
  scope.cancelRequested.catch(() => scope.consideredCancelled && run.journal.revoke())
  try {
    return (await drive(run, agent, input)) as DurableRunResult<Output>
  } finally {
    withdraw()
    run.approvals.close()
  }
}

/**
 * The workflow retries by itself, since only then does it know which worker is the stale one.
 * An `await` more or less here can change the order of commands, and break the replay of a history.
 */
async function drive(run: RunStore, agent: string, input: RunInput): Promise<DurableRunResult> {
  const { approvals, inbox, options } = run
  let failures = 0
  for (;;) {
    const ending = await attempt(run, agent, input)
    if (ending === 'outdated') continue
    run.brokeOff = 'cause' in ending && isBreak(ending.cause)
    if ('cause' in ending) {
      const { cause, advanced } = ending
      if (cause.type === 'invalid_input' && approvals.handBackEdits(cause.message)) {
        await approvals.wait()
        continue
      }
      failures = advanced ? 1 : failures + 1
      if (cause.nonRetryable || failures >= (options.maxAttempts ?? 10)) {
        throw finalFailure(cause, [...inbox.values()])
      }
      const waitMs = retryWait(cause, failures)
      if (waitMs > 0) await sleep(waitMs)
      continue
    }
    failures = 0
    const { outcome, offered } = ending
    approvals.pause(outcome.status === 'paused' ? outcome.pending : [])
    if (outcome.status === 'paused') await approvals.wait()
    // A message that came while the worker was finishing still gets its turn.
    else if (outcome.status === 'refused' || !run.hasMessageAfter(offered)) {
      return { ...outcome, runId: run.runId, undelivered: [...inbox.values()] }
    }
  }
}

async function attempt(run: RunStore, agent: string, input: RunInput): Promise<Ending> {
  const { journal, options } = run
  const { taskQueue, heartbeatTimeout = '10s' } = options
  const scope = CancellationScope.current()
  const [state, assignment] = run.begin(agent, input, runs.size)
  let cause = ApplicationFailure.retryable('The worker was told to stop.', STALE)
  let delivery: string | undefined
  try {
    const report = await scheduleActivity<Report>(ACTIVITY, [assignment], {
      taskQueue,
      heartbeatTimeout,
      // Temporal asks for one. It is the heartbeat that tells a lost worker from a long run.
      startToCloseTimeout: '365d',
      retry: { maximumAttempts: 1 },
      cancellationType: ActivityCancellationType.WAIT_CANCELLATION_COMPLETED,
      summary: agent,
    })
    journal.catchUp()
    const { text, offered } = report
    delivery = report.delivery
    if (text !== undefined && !journal.isOutdated(state, delivery)) {
      return { outcome: JSON.parse(state.partial + text) as Outcome, offered }
    }
  } catch (error) {
    if (!(error instanceof ActivityFailure)) throw error
    cause = causeOf(error)
  } finally {
    journal.catchUp()
    journal.revoke()
  }
  if (scope.consideredCancelled) await scope.cancelRequested
  return journal.isOutdated(state, delivery) ? 'outdated' : { cause, advanced: state.advanced }
}
