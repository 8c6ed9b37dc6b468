// A saved state has no id of its own, and the ids of calls need not be unique. So a response whose
// calls may have to wait gets one, in a place that the SDK saves and never sends to a model.

import type { ModelResponse, RunState } from '@openai/agents'
import type { AnyAgent } from './bridged-tool.js'

const KEY = 'forerunTurnId'

type Saved = Pick<
  ReturnType<RunState<unknown, AnyAgent>['toJSON']>,
  'lastModelResponse' | 'pendingAgentToolRuns'
>

/** A call that an `asTool` agent had made when the run paused. */
export interface InnerPausedCall {
  callId: string
  pauseId: string
}

/** The ids of a paused run's last response, and of those of its `asTool` agents. */
export interface PauseIds {
  own: string | undefined
  /** By the SDK's key of the outer call, which ends with that call's id. */
  inner: Map<string, InnerPausedCall[]>
}

export function withPauseId<Response extends Pick<ModelResponse, 'providerData'>>(
  response: Response,
  id: string,
): Response {
  return { ...response, providerData: { ...response.providerData, [KEY]: id } }
}

/** The SDK drops `providerData` from its copy of a streamed response. This puts the id back. */
export function restorePauseId(kept: ModelResponse | undefined, id: string | undefined): void {
  if (kept && id) kept.providerData = { [KEY]: id, ...kept.providerData }
}

export function pauseIdsOf(state: RunState<unknown, AnyAgent>): PauseIds | undefined {
  if (state.getInterruptions().length === 0) return undefined
  let saved: Saved
  try {
    saved = state.toJSON()
  } catch {
    // The SDK resumes some states that it cannot save.
    return undefined
  }
  const inner = Object.entries(saved.pendingAgentToolRuns)
  return { own: idOf(saved), inner: new Map(inner.map(([key, text]) => [key, callsIn(text)])) }
}

function idOf({ lastModelResponse }: Saved): string | undefined {
  return lastModelResponse?.providerData?.[KEY] as string | undefined
}

function callsIn(state: string): InnerPausedCall[] {
  const saved = JSON.parse(state) as Saved
  const pauseId = idOf(saved)
  const own = (saved.lastModelResponse?.output ?? []).flatMap((item) =>
    pauseId && item.type === 'function_call' ? [{ callId: item.callId, pauseId }] : [],
  )
  return [...own, ...Object.values(saved.pendingAgentToolRuns).flatMap(callsIn)]
}
