// A saved state has no id of its own, and the ids of calls need not be unique. So a response whose
// calls may have to wait gets one, in a place that the SDK saves and never sends to a model.

import type { ModelResponse, RunState } from '@openai/agents'
import type { AnyAgent } from './bridged-tool.js'
import type { Saved } from './saved-state.js'

const KEY = 'forerunTurnId'

/** A call that an `asTool` agent had made when the run paused. */
export interface InnerPausedCall {
  callId: string
  pauseId: string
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

export function pauseIdOf(state: RunState<unknown, AnyAgent>): string | undefined {
  if (state.getInterruptions().length === 0) return undefined
  try {
    return pauseIdIn(state.toJSON())
  } catch {
    // The SDK resumes some states that it cannot save.
    return undefined
  }
}

export function pauseIdIn({ lastModelResponse }: Saved): string | undefined {
  return lastModelResponse?.providerData?.[KEY] as string | undefined
}

export function pausedCallsIn(saved: Saved): InnerPausedCall[] {
  const pauseId = pauseIdIn(saved)
  return (saved.lastModelResponse?.output ?? []).flatMap((item) =>
    pauseId && item.type === 'function_call' ? [{ callId: item.callId, pauseId }] : [],
  )
}
