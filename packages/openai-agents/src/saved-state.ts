// The SDK keeps the state of a paused `asTool` agent only as text, inside the outer run's state.

import type { RunState } from '@openai/agents'
import type { AnyAgent } from './bridged-tool.js'

/** A run's state as JSON. */
export type Saved = ReturnType<RunState<unknown, AnyAgent>['toJSON']>

type Question = Extract<Saved['generatedItems'][number], { type: 'tool_approval_item' }>

/** The state in this text, and those of the agents inside it, at any depth. */
export function statesIn(text: string): Saved[] {
  const saved = JSON.parse(text) as Saved
  return [saved, ...Object.values(saved.pendingAgentToolRuns).flatMap(statesIn)]
}

export function interruptionsIn({ currentStep }: Saved): Question[] {
  const isPaused = currentStep?.type === 'next_step_interruption'
  return isPaused ? (currentStep.data.interruptions as Question[]) : []
}
