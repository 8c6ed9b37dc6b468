import { fitFiles, type ContentPart, type Message } from '@forerun/tool-context'
import { handled } from '@forerun/tool-context/internal'
import type { Agent } from '../agent/agent.js'
import { isModels, isUsers } from '../model/history.js'
import type { RunScope } from '../scope/run-scope.js'
import { runChecks, type BoundCheck } from './run-checks.js'

/** Runs the input checks that are due, unless all of them may run beside the model. */
export function checkInputFirst(run: RunScope): Promise<void> | undefined {
  const mustWait = agentsToAsk(run).some(({ guardrails }) => !guardrails?.inputBesideModel)
  return mustWait ? checkInput(run) : undefined
}

/** Runs the input checks that are due, if any are, and puts their verdict in the state. */
export function checkInput(run: RunScope): Promise<void> | undefined {
  const checks = new Set(agentsToAsk(run).flatMap(({ guardrails }) => guardrails?.input ?? []))
  if (checks.size === 0) return undefined
  const { messages } = run.record
  const from = run.saved.unchecked?.from || startOfLastInput(messages)
  const unchecked = [...messages.entries()].filter(([at, each]) => at >= from && isUsers(each))
  const input = unchecked.flatMap(([, { content }]) => textsOf(content)).join('\n')
  const bound = [...checks].map(
    (check): BoundCheck =>
      (info) =>
        check({ ...info, input }),
  )
  return handled(
    runChecks(run, 'An input guardrail', bound).then((refusal) => {
      const at = unchecked.map(([position]) => position)
      run.ledger.apply(refusal ? { type: 'refuse', refusal, at } : { type: 'input-passed' })
    }),
  )
}

/** New messages go to the first agent's checks too, so that a handoff is no way round them. */
function agentsToAsk({ saved, first, agent }: RunScope): Agent[] {
  if (!saved.unchecked) return []
  const agents = saved.unchecked.by === 'all' ? [first, agent] : [agent]
  return agents.filter(({ guardrails }) => guardrails?.input?.length)
}

/** Where the user's last messages begin: right after the model's last turn before them. */
function startOfLastInput(messages: readonly Message[]): number {
  return messages.slice(0, Math.max(0, messages.findLastIndex(isUsers))).findLastIndex(isModels) + 1
}

/** All that the model would read as text, which includes text files. */
function textsOf(content: string | ContentPart[]): string[] {
  if (typeof content === 'string') return [content]
  // As a result's, so that a file which cannot be sent is left for the adapter to refuse.
  const parts = fitFiles({ role: 'tool', content }) as ContentPart[]
  return parts.flatMap((part) => (part.type === 'text' ? part.text : []))
}
