// What surrounds the loop: a run's first and last events, and its result or error.

import { ForerunError, messageOf, type Message } from '@forerun/tool-context'
import { copy } from '@forerun/tool-context/internal'
import { pendingCalls } from './approval/ask-approval.js'
import { abandonBackground, deliverLateResults } from './background/leave-turn.js'
import { dropGuess } from './expect/guess.js'
import { withoutUncheckedText } from './guardrails/output.js'
import { afterOuterStart } from './inner/inner-runs.js'
import { loop, type Ending } from './loop.js'
import type { RunResult } from './result.js'
import type { RunScope } from './scope/run-scope.js'
import { orderedCalls } from './state/changes.js'

/** What a stored state has left open. */
interface OpenWork {
  /** Reserves it, and gives the function that takes it up. */
  claim(): Promise<() => Promise<void>>
  /** Corrects an error's history for what has not been taken up. */
  correct(messages: Message[]): Message[]
}

/** Drives a run from its state to its end. A new run has nothing `open`. */
export async function drive(run: RunScope, open?: OpenWork): Promise<RunResult> {
  const { cancellation, options } = run
  cancellation.onStop((error) => stopWork(run, error))
  const unfollow = cancellation.follow(options.signal)
  let started = false
  try {
    await cancellation.unlessStopped(afterOuterStart(run))
    // A state that is resumed twice is refused here, before any hook or its journal hears of it.
    const takeUp = (run.saved.openTurn ?? run.saved.background) && (await open?.claim())
    started = true
    await run.notifyAndWait('onAgentStart', () => ({}))
    if (takeUp) await takeUp()
    return await conclude(run, await loop(run))
  } catch (thrown) {
    const error = cancellation.error ?? asError(thrown)
    await windDown(run, error, started)
    if (open) attachHidden(error, { messages: open.correct(error.messages ?? []) })
    if (started) await run.notifyAndWait('onAgentError', () => ({ error }))
    attachHidden(error, { undelivered: run.inbox?.close() ?? [] })
    throw error
  } finally {
    unfollow()
    run.end.abort()
  }
}

function stopWork(run: RunScope, error: ForerunError): void {
  run.ledger.seal()
  if (!run.parent) run.events?.stopHoldingSenders()
  void run.turn?.abandon('the run was stopped', error)
  abandonBackground(run, 'the run was stopped', error)
}

async function conclude(run: RunScope, ending: Ending): Promise<RunResult> {
  const { agent, background, ledger, record, saved } = run
  const { status } = ending
  const refusal = status === 'refused' ? { refusal: ending.refusal } : undefined
  dropGuess(run)
  // A pause lets running calls end first.
  if (refusal) abandonBackground(run, 'the run was refused')
  await run.waitForCalls(background.allReported())
  deliverLateResults(run)
  await run.save({ isLast: true })

  const { messages, usage, usageByModel } = record
  const textSoFar = status === 'completed' || agent.output ? undefined : ending.text
  const output = status === 'completed' ? ending.output : textSoFar
  const result = {
    status,
    messages: [...messages],
    usage,
    usageByModel,
    turns: record.turns,
    calls: orderedCalls(saved),
    durationMs: ledger.elapsed(),
    output,
    lastAgent: agent.name,
    pending: status === 'paused' ? pendingCalls(run) : [],
    ...refusal,
    ...(status === 'paused' && { state: ledger.snapshot() }),
  }
  await run.notifyAndWait('onAgentEnd', () => ({
    output,
    status,
    ...copy({ messages, usage, usageByModel, ...refusal }),
  }))
  return Object.assign(result, { undelivered: run.inbox?.close() ?? [] }) as RunResult
}

/** Ends what still runs, and puts on the error all that the app needs to go on. */
async function windDown(run: RunScope, error: ForerunError, started: boolean): Promise<void> {
  const { background, cancellation, ledger, record } = run
  ledger.seal()
  dropGuess(run)
  abandonBackground(run, 'the run failed', error)
  const turnReported = run.turn?.abandon('the run failed', error)
  await cancellation.waitForHooks(Promise.all([turnReported, background.allReported()]))
  deliverLateResults(run)
  // The run has its error already, so a journal that fails now adds nothing.
  if (started) await cancellation.waitForHooks(ledger.flush(true)?.catch(() => undefined))
  attachHidden(error, {
    messages: withoutUncheckedText(run),
    ...copy({ usage: record.usage, usageByModel: record.usageByModel }),
    state: ledger.snapshot(),
  })
}

/** Not enumerable, so that logging an error does not log the whole conversation. */
function attachHidden(error: ForerunError, fields: Partial<ForerunError>): void {
  for (const [name, value] of Object.entries(fields)) {
    Object.defineProperty(error, name, { value, writable: true, configurable: true })
  }
}

function asError(cause: unknown): ForerunError {
  if (cause instanceof ForerunError) return cause
  return new ForerunError('callback_failed', `The run failed: ${messageOf(cause)}`, { cause })
}
