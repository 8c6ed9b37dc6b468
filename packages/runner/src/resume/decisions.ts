// What becomes of each call that a resumed run takes up.

import {
  ForerunError,
  validateArguments,
  type CallOptions,
  type JsonObject,
} from '@forerun/tool-context'
import { abandonment, comparableJson, type ScheduledCall } from '@forerun/tool-context/internal'
import type { Decisions } from '../approval/approval.js'
import { decisionsUnder, innerIdPrefix } from '../inner/ids.js'
import { recordApproval } from '../approval/ask-approval.js'
import { restoreShown, wasShown } from '../approval/shown.js'
import { agentToolMark } from '../inner/agent-tool-mark.js'
import { keyOf, turnOf } from '../scope/run-scope.js'
import { callIdsOf, innerStatesOf, openCallsOf } from '../state/lookups.js'
import type { SavedRun } from '../state/saved-run.js'
import type { WaitingCall } from './waiting-calls.js'

/** Throws for a decision on a call that was never made. One on a call that has ended is ignored. */
export function checkCallsExist(saved: SavedRun, decisions: Decisions, prefix = ''): void {
  const callIds = callIdsOf(saved)
  for (const id of decisions.keys()) {
    // The id of an inner agent's call begins with that of the outer call.
    const outerIds = [...id.matchAll(/[/#]|$/g)].map(({ index }) => id.slice(0, index))
    if (outerIds.some((outer) => callIds.has(outer))) continue
    const message = `There is a decision on call "${prefix}${id}", but the model never made that call.`
    throw new ForerunError('invalid_input', message)
  }
  for (const open of openCallsOf(saved)) {
    for (const [index, inner] of innerStatesOf(open).entries()) {
      const own = innerIdPrefix(open.callId, index)
      if (inner) checkCallsExist(inner, decisionsUnder(own, decisions), prefix + own)
    }
  }
}

/** Throws if a decision has arguments that do not fit the tool's schema. */
export async function checkEdits(calls: readonly WaitingCall[], decisions?: Decisions) {
  for (const { id, open, tool } of calls) {
    const decision = open.begun ? undefined : decisions?.get(id)
    if (!tool || typeof decision !== 'object' || !('args' in decision)) continue
    const validation = await validateArguments(tool, decision.args as JsonObject)
    if (validation.problem === undefined) continue
    const message = `The arguments in the decision on call "${id}" do not fit the schema: ${validation.problem}`
    throw new ForerunError('invalid_input', message, { cause: validation.cause })
  }
}

/** The error that ends a call which must not be run from the state. */
export function whyNotAgain({ open, tool }: WaitingCall): ForerunError | undefined {
  if (open.broken) return abandonment('its arguments were not whole JSON', false)
  // An agent's own calls are each on record, so its run goes on from where it was.
  const isRepeatable = tool && (tool.idempotent || (agentToolMark(tool) && !open.severalInner))
  return open.begun && !isRepeatable ? abandonment('its process was lost', true) : undefined
}

/** How to execute a call that has been opened again. `earlierIds` are those of earlier turns. */
export async function decideOn(
  call: ScheduledCall,
  waiting: WaitingCall,
  earlierIds: ReadonlySet<string>,
): Promise<CallOptions> {
  const { open } = waiting
  // Nobody was asked about this call, so a decision with its id was meant for an earlier one.
  const isStale = open.approval === 'none' && earlierIds.has(open.callId)
  const given = isStale || open.begun ? undefined : turnOf(call).run.decisions?.get(open.callId)
  const earlier = open.editedArgs ? { args: open.editedArgs } : true
  // A plain yes to a call that is already approved does not take back its edit.
  const stands = (open.approval === 'given' || open.begun) && (given ?? true) === true
  const decision = stands ? earlier : given
  if (decision === undefined) return { needsApproval: open.approval === 'pending' }

  const options = decision === true ? await holdToShown(call, waiting) : { approved: decision }
  if (options.approved !== undefined && !stands) recordApproval(call, decision)
  return options
}

/** A yes covers the arguments that were shown. If validation now gives others, it asks again. */
async function holdToShown(
  call: ScheduledCall,
  { open, written }: WaitingCall,
): Promise<CallOptions> {
  const now = await call.current.validated
  if (!now || !open.shown || wasShown(now.value, open.shown, written.args))
    return { approved: true }

  // A default such as a random id differs every time, so asking again would never end.
  const again = await validateArguments(call.tool, written.args)
  const keepsChanging =
    again.problem === undefined && comparableJson(again.value) !== comparableJson(now.value)
  const mustSettle = open.begun || open.askedAgain || keepsChanging
  const shown = mustSettle ? restoreShown(now.value, open.shown, written.args) : undefined
  if (shown) return { approved: true, input: shown.value, validated: true }

  if (open.begun) void call.fail(abandonment('its process was lost', true))
  else turnOf(call).run.ledger.updateCall(keyOf(call), { approval: 'pending', askedAgain: true })
  return { needsApproval: true }
}
