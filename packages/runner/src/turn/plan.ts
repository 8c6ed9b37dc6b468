import type { Message, Tool } from '@forerun/tool-context'
import type { Agent } from '../agent/agent.js'
import { toModelTools, toolsOf } from '../agent/offered-tools.js'
import { compileOutput } from '../answer/output.js'
import { compactIfDue } from '../compact/compact.js'
import { checkInputFirst } from '../guardrails/input.js'
import type { Model, ModelRequest } from '../model/model.js'
import { deliverNews } from '../news.js'
import type { TurnChanges } from '../options.js'
import { prepareNextTurn } from '../prepare/prepare-turn.js'
import { readWindow } from '../prepare/trimmed-history.js'
import type { RunScope } from '../scope/run-scope.js'

/** What one turn runs with. */
export interface TurnPlan {
  /** The first turn is 1. */
  number: number
  agent: Agent
  model: Model
  tools: readonly Tool[]
  /** Whether `prepareTurn` gave tools that the agent lacks. */
  preparedTools: boolean
  /** The run's whole history before the turn. The request may hold less. */
  messages: readonly Message[]
  request: Omit<ModelRequest, 'signal'>
}

/** Works out a turn's model, tools and request. It gives nothing if an input check refuses. */
export async function planTurn(run: RunScope): Promise<TurnPlan | undefined> {
  const { agent, options, record } = run
  // First, because a summary sends the history to a model, and `prepareTurn` may well do so too.
  if (!(await takeInInput(run))) return undefined
  await compactIfDue(run)
  if (run.saved.refusal) return undefined

  const changes = options.prepareTurn && (await prepareNextTurn(run))
  const source = changes?.instructions ?? agent.instructions
  const instructions =
    typeof source === 'function'
      ? await run.callApp('instructions', () => source(options.context))
      : source
  await run.save()

  // The journal and the app's functions may have taken long, so there may be more.
  const seenByChanges = record.messages.length
  if (run.hasNews && !(await takeInInput(run))) return undefined
  return toPlan(run, instructions, changes, seenByChanges)
}

/** The plan for the history as it is. `changes` were made for its first `seenByChanges` messages. */
export function toPlan(
  run: RunScope,
  instructions: string | undefined,
  changes?: TurnChanges,
  seenByChanges = 0,
): TurnPlan {
  const { agent, options, record } = run
  const messages = record.messages.slice()
  const tools = toolsOf(run, changes)
  const sent = changes?.messages
    ? [...readWindow(changes.messages), ...messages.slice(seenByChanges)]
    : messages
  const output = compileOutput(agent)
  return {
    number: record.turns.length + 1,
    agent,
    model: changes?.model ?? agent.model,
    tools,
    preparedTools: changes?.tools?.some((tool) => !agent.tools.includes(tool)) ?? false,
    messages,
    request: {
      messages: sent,
      tools: toModelTools(run, tools, sent),
      ...(instructions && { instructions }),
      ...(options.limits?.maxTurnLength && { maxLength: options.limits.maxTurnLength }),
      ...(output && { output: { name: 'output', schema: output.json } }),
    },
  }
}

/** Puts all news in the history, and has it checked. It gives `false` if a check refuses. */
async function takeInInput(run: RunScope): Promise<boolean> {
  do {
    if (run.hasNews) await deliverNews(run)
    await checkInputFirst(run)
    if (run.saved.refusal) return false
  } while (run.hasNews)
  return true
}
