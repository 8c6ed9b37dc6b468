import type { ModelRequest, RunContext } from '@openai/agents'
import type { AnyAgent } from './bridged-tool.js'
import type { InputChecks } from './input-checks.js'
import { runStorage } from './run-storage.js'
import type { ResponseCalls } from './response-calls.js'

/** A run, as far as the models, guardrails and agents that report to it need to know it. */
export interface ListeningRun {
  readonly inputChecks: InputChecks
  readonly parent: ListeningRun | undefined
  readonly closed: boolean
  awaitsRequestOf(agent: AnyAgent): boolean
  /** Begins to follow a request, unless it offers no Forerun tool. */
  beginResponse(request: ModelRequest, kind: 'whole' | 'streamed'): ResponseCalls | undefined
  toolEnded(agent: AnyAgent, runContext: RunContext, callId: string): void
}

/** The same as `currentRun`, for the files that `BridgedRun` itself imports. */
export function listeningRun(): ListeningRun | undefined {
  return runStorage.getStore() as ListeningRun | undefined
}
