// Runs the next turn ahead. While slow calls hold a turn, the next request goes out with the results
// that their tools expect. Its reply counts only if the real request turns out to be the very same.

import type { Message, ToolMessage } from '@forerun/tool-context'
import {
  copy,
  deferred,
  sameJson,
  startTimer,
  withPreface,
  type ScheduledCall,
} from '@forerun/tool-context/internal'
import { handoffTarget } from '../agent/handoffs.js'
import { compactorOf } from '../compact/compact.js'
import { FIND_TOOLS } from '../defer/found.js'
import type { Model } from '../model/model.js'
import { withoutRefusedParts } from '../refused-content/refused-content.js'
import type { TurnRecord } from '../result.js'
import type { RunScope, RunTurn } from '../scope/run-scope.js'
import { openTurnOf } from '../state/lookups.js'
import { toPlan, type TurnPlan } from '../turn/plan.js'
import { countRequest, hasTokensLeft } from '../usage/spend.js'
import { EarlyRequest } from './early-request.js'

/** Most calls end sooner, and a guess for those would cost more than it could save. */
const HELD_MS = 300

interface Guessing {
  /** The latest request that went out ahead, unless it was dropped. */
  out?: { request: EarlyRequest; startedAt: number } | undefined
  wrong?: TurnRecord['wrongGuess']
  /** Stops the timer after which the latest turn counts as held. */
  stopTimer?: () => void
  /** Set when requests differ in more than their messages, as instructions with a time in them do. */
  isHopeless?: boolean
}

/** What a turn gets from a guess: a reply that is under way, or the record of a wrong one. */
export interface Guess extends Pick<TurnRecord, 'headStartMs' | 'wrongGuess'> {
  /** Stands in for the model, and gives the reply that is under way. */
  replay?: Model
}

const guessing = new WeakMap<RunScope, Guessing>()

/**
 * Sends the next request if the turn's calls allow it. `plan` is that of the turn, unless it was
 * resumed. `checked` resolves when its text has been through the output checks.
 */
export function guessAhead(
  turn: RunTurn,
  plan: TurnPlan | undefined,
  checked: Promise<unknown>,
): void {
  const { run, calls } = turn
  if (run.options.early === false || !calls.some(({ tool }) => tool.expect !== undefined)) return
  const state = guessing.get(run) ?? {}
  guessing.set(run, state)
  // A turn that fails says so by itself, and then there is nothing to guess.
  if (!state.isHopeless) sendWhenHeld(turn, plan, checked, state).catch(() => undefined)
}

/** Gives the reply that was asked for ahead if it answers this very request, and drops it otherwise. */
export function takeGuess(run: RunScope, plan: TurnPlan): Guess | undefined {
  const state = guessing.get(run)
  if (!state) return undefined
  state.stopTimer?.()
  if (state.out && !state.out.request.isTaken) {
    const { request, startedAt } = state.out
    const { messages, ...rest } = request.request
    const { messages: realMessages, ...realRest } = plan.request
    state.isHopeless = request.model !== plan.model || !sameJson(rest, realRest)
    if (!state.isHopeless && !request.failure && sameJson(messages, realMessages)) {
      return { replay: request, headStartMs: run.ledger.elapsed() - startedAt }
    }
    dropGuess(run)
  }
  const { wrong: wrongGuess } = state
  state.wrong = undefined
  return wrongGuess && { wrongGuess }
}

/** Sends no guess for this turn. One that is out is aborted, and what it has spent is counted. */
export function dropGuess(run: RunScope): void {
  const state = guessing.get(run)
  state?.stopTimer?.()
  if (!state?.out || state.out.request.isTaken) return
  const { request, startedAt } = state.out
  state.out = undefined
  const { usage } = countRequest(run, request, request.drop())
  if (usage) state.wrong = { startedAt, endedAt: run.ledger.elapsed(), usage }
}

async function sendWhenHeld(
  turn: RunTurn,
  given: TurnPlan | undefined,
  checked: Promise<unknown>,
  state: Guessing,
): Promise<void> {
  const { run, calls, agent } = turn
  const held = deferred()
  state.stopTimer = startTimer(held.resolve, HELD_MS)
  await Promise.all([held.promise, checked])

  const guesses = new Map<string, ToolMessage>()
  await Promise.all(calls.map((call) => guessOrEnd(call, guesses)))
  const running = calls.filter(({ stage }) => stage !== 'ended')
  const isHeld = run.turn === turn && run.waitsForCalls && running.length > 0
  if (!isHeld || running.some(({ stage }) => stage === 'set-aside') || !mayAsk(run)) return
  // The next request would be another agent's, or have other tools.
  if (calls.some(({ tool }) => handoffTarget(agent, tool.name) ?? tool.name === FIND_TOOLS)) return

  const { at, waiting } = openTurnOf(run.saved)
  const plan = given ?? planWithoutAsking(run)
  // A window from `prepareTurn` will have moved on by the next request.
  if (!plan || (given && given.request.messages.length !== at)) return
  const isOpen = (message: Message) =>
    message.role === 'tool' && waiting.some(({ callId }) => callId === message.callId)
  const latest = run.record.messages
    .slice(at)
    .map((message) => (isOpen(message) && guesses.get((message as ToolMessage).callId)) || message)
  const earlier = withoutRefusedParts(run.ledger, plan.model, plan.request.messages.slice(0, at))
  const messages = [...earlier, ...latest]
  if (compactorOf(run)?.isDue(messages)) return
  const request = new EarlyRequest(plan.model, { ...plan.request, messages }, run.end)
  state.out = { request, startedAt: run.ledger.elapsed() }

  // A guess that is known to be wrong need not go on spending until the other calls end.
  for (const call of running) {
    void call.ended.then(({ message }) => {
      const isWrong = !sameJson(message, guesses.get(call.callId))
      if (isWrong && state.out?.request === request) dropGuess(run)
    })
  }
}

/** The plan that the next turn would have, if no function of the app has a say in it. */
function planWithoutAsking(run: RunScope): TurnPlan | undefined {
  const { instructions } = run.agent
  if (run.options.prepareTurn || typeof instructions === 'function') return undefined
  return toPlan(run, instructions)
}

/** Waits until a call is confirmed and has a guess, or else until it has ended. */
async function guessOrEnd(
  call: ScheduledCall,
  guesses: Map<string, ToolMessage>,
): Promise<unknown> {
  const { callId, tool } = call
  if (tool.expect === undefined) return call.ended
  while (!call.current.confirmed && !call.hasOutcome) await call.turn.schedule.nextChange(call)
  const args = call.hasOutcome ? undefined : await call.current.validated
  const text = args && expected(tool.expect, args.value)
  if (text === undefined) return call.ended
  const content = withPreface(call.preface, text)
  return guesses.set(callId, { role: 'tool', callId, toolName: tool.name, content })
}

/** A guess only saves time, so one that throws is no guess. */
function expected(expect: NonNullable<ScheduledCall['tool']['expect']>, args: unknown) {
  try {
    const text: unknown = typeof expect === 'function' ? expect(copy(args) as never) : expect
    return typeof text === 'string' ? text : undefined
  } catch {
    return undefined
  }
}

/** Whether the run would send another request at all, with nothing new in it but the results. */
function mayAsk(run: RunScope): boolean {
  const { cancellation, hasNews, hasTurnsLeft, saved } = run
  return !cancellation.error && !hasNews && !saved.unchecked && hasTurnsLeft && hasTokensLeft(run)
}
