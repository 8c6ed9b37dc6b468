// Takes up what a state has left open, after a pause, an error or a crash.

import { ForerunError, type CallOptions, type Message } from '@forerun/tool-context'
import { abandonment, handled, standIn, type ScheduledCall } from '@forerun/tool-context/internal'
import type { Agent } from '../agent/agent.js'
import { toolsOf } from '../agent/offered-tools.js'
import { drive } from '../drive.js'
import { guessAhead } from '../expect/guess.js'
import { checkReply } from '../guardrails/output.js'
import { errorResult } from '../model/history.js'
import { askPrepareTurn } from '../prepare/prepare-turn.js'
import type { RunResult } from '../result.js'
import type { RunScope, RunTurn } from '../scope/run-scope.js'
import { recordEnd } from '../state/call-record.js'
import { beginCalls, execute, settleCalls } from '../turn/calls.js'
import { checkEdits, decideOn, whyNotAgain } from './decisions.js'
import { reserveCalls } from './once.js'
import {
  toolOf,
  waitingInBackground,
  waitingInTurn,
  withInnerCalls,
  type WaitingCall,
} from './waiting-calls.js'

/** Drives a run whose state was stored, beginning with what that has left open. */
export function driveStored(run: RunScope): Promise<RunResult> {
  return drive(run, {
    async claim() {
      const work = await claimOpenWork(run)
      return () => takeUp(run, work)
    },
    correct: (messages) => withBegunCalls(run, messages),
  })
}

/** A run may end before it takes up its calls, and one that had begun must not read as not run. */
function withBegunCalls({ saved: { openTurn } }: RunScope, messages: Message[]): Message[] {
  const { at = 0, waiting = [] } = openTurn ?? {}
  return messages.map((message, position) => {
    if (position <= at || message.role !== 'tool') return message
    if (!waiting.some(({ callId, begun }) => begun && callId === message.callId)) return message
    return errorResult(message, abandonment('the run was stopped', true).message)
  })
}

/** Finds the open calls, and reserves them. If it refuses the state or a decision, nothing has run. */
async function claimOpenWork(run: RunScope) {
  const { agent, record, saved } = run
  const { at, waiting = [], preparedTools } = saved.openTurn ?? {}
  const number = record.turns.length
  const messages = record.messages.slice(0, at)
  const asksAgain = preparedTools && waiting.length > 0
  const tools = toolsOf(run, asksAgain ? await askPrepareTurn(run, number, messages) : undefined)
  const inTurn = waitingInTurn(saved, tools)
  const inBackground = waitingInBackground(saved, run.agents)
  // Only `prepareTurn` knows a tool that the agent lacks.
  for (const call of inBackground) {
    call.tool ??= toolOf(call.written, (await askPrepareTurn(run, call.turn))?.tools ?? [])
  }

  checkToolsExist(agent, inTurn)
  if (!run.parent) {
    const all = withInnerCalls([...inBackground, ...inTurn])
    await checkEdits(all, run.decisions)
    if (!run.ledger.isGuardedByStore) reserveCalls(run, all)
  }
  return { number, messages, tools, inTurn, inBackground }
}

/** Afterwards the state stands as after a turn, with its background calls running again. */
async function takeUp(
  run: RunScope,
  { inTurn, inBackground, ...setup }: Awaited<ReturnType<typeof claimOpenWork>>,
): Promise<void> {
  const { agent } = run
  const reason = run.saved.openTurn?.reason
  for (const call of inBackground) await continueInBackground(run, call, call.agent ?? agent)
  if (!reason) return
  const checked = handled(checkReply(run))
  if (inTurn.length > 0) {
    const turn = beginCalls(run, { ...setup, agent }, { resumed: true })
    const decided = await reopen(turn, inTurn, reason, setup.messages)
    guessAhead(turn, undefined, checked)
    await settleCalls(turn, decided)
  }
  await checked
}

function checkToolsExist(agent: Agent, calls: readonly WaitingCall[]): void {
  const missing = calls.find(({ tool, open }) => !tool && !open.unknown)
  if (!missing) return
  const problem = `The state names the tool "${missing.written.toolName}", which agent "${agent.name}" does not have.`
  throw new ForerunError('invalid_state', problem)
}

async function continueInBackground(run: RunScope, waiting: WaitingCall, agent: Agent) {
  // A call whose tool is gone cannot run again, and is only reported.
  const tools = [waiting.tool ?? standIn(waiting.written.toolName)]
  const messages = run.record.messages.slice()
  const turn = beginCalls(run, { number: waiting.turn, agent, tools, messages }, { resumed: true })
  for (const [call, options] of await reopen(turn, [waiting], 'tool-calls', [])) {
    recordEnd(call)
    run.background.add(call)
    void execute(call, options)
  }
}

/** Opens stored calls again, and gives what has been decided on each. */
async function reopen(
  turn: RunTurn,
  stored: readonly WaitingCall[],
  reason: string,
  history: readonly Message[],
): Promise<Map<ScheduledCall, CallOptions>> {
  const opened = stored.map((waiting) => {
    const { callId, toolName, args } = waiting.written
    const call = turn.open(callId, toolName)
    const error = whyNotAgain(waiting)
    if (error) void call.fail(error)
    else call.current.push(JSON.stringify(args))
    return { call, waiting }
  })
  turn.finish(reason)
  const earlierIds = new Set(turn.run.record.calls.map(({ callId }) => callId))
  for (const result of history) if (result.role === 'tool') earlierIds.add(result.callId)
  const decided = new Map<ScheduledCall, CallOptions>()
  for (const { call, waiting } of opened)
    decided.set(call, await decideOn(call, waiting, earlierIds))
  return decided
}
