// What clients may ask of a workflow. One set of handlers serves all of its runs.

import type { UserMessage } from '@forerun/runner'
import { defineQuery, setHandler } from '@temporalio/workflow'
import { fitting, pieceAt } from '../payloads.js'
import { ARGS_QUERY, type Excerpt } from '../protocol.js'
import { checkDecision } from './approvals.js'
import {
  decideUpdate,
  pendingQuery,
  steerUpdate,
  type CallDecision,
  type DurablePendingCall,
} from './definitions.js'
import { failure } from './failure.js'
import type { RunStore } from './run-store.js'
import { named, runs, theOnly } from './runs.js'

export function serveClients(): void {
  setHandler(pendingQuery, listThatFits)
  setHandler(
    defineQuery<Excerpt | undefined, [{ runId: string; callId: string }, number]>(ARGS_QUERY),
    ({ runId, callId }, from) => {
      const call = runs.get(runId)?.approvals.pending.find((each) => each.callId === callId)
      if (!call) return undefined
      const json = JSON.stringify(call.args)
      return { text: pieceAt(json, from), length: json.length }
    },
  )
  setHandler(
    decideUpdate,
    (given) => {
      waitingFor(given).approvals.decide(given.callId, given.decision)
      return undefined
    },
    {
      validator: (given: CallDecision) => {
        waitingFor(given)
        checkDecision(given.decision, given.callId)
      },
    },
  )
  setHandler(
    steerUpdate,
    (message, runId) => {
      named(runId).steer(toMessage(message))
      return undefined
    },
    {
      validator: (message: unknown, runId?: string) => {
        named(runId)
        toMessage(message)
      },
    },
  )
}

/** Arguments are listed whole or not at all, so that nobody approves what they saw in part. */
function listThatFits(): DurablePendingCall[] {
  const calls = [...runs.values()].flatMap(({ approvals }) => approvals.pending)
  const whole = new Set(fitting(calls))
  return calls.map((call) =>
    whole.has(call) ? call : { ...call, args: undefined, argsOmitted: true },
  )
}

function waitingFor(given: CallDecision | null | undefined): RunStore {
  if (typeof given?.callId !== 'string') {
    throw failure('invalid_input', 'A decision is given as { callId, decision }.')
  }
  const { callId, runId } = given
  const found = [...runs.values()].filter(({ approvals }) =>
    approvals.pending.some(
      (call) => call.callId === callId && call.runId === (runId ?? call.runId),
    ),
  )
  return theOnly(found, `Call "${callId}" is not waiting for a decision.`)
}

/** The runner checks the parts of a message. One that it refuses ends as undelivered. */
function toMessage(message: unknown): UserMessage {
  if (typeof message === 'string') return { role: 'user', content: message }
  const { role, content } = (message ?? {}) as Record<string, unknown>
  if (role === 'user' && (typeof content === 'string' || Array.isArray(content))) {
    return message as UserMessage
  }
  throw failure('invalid_input', 'A steering message must be text, or a user message.')
}
