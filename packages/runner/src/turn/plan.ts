import { jsonSchemaOf, type Message, type Tool } from '@forerun/tool-context'
import { earlyRuleOf } from '@forerun/tool-context/internal'
import type { Agent } from '../agent/agent.js'
import { checkTools } from '../agent/define-agent.js'
import { handoffsOf } from '../agent/handoffs.js'
import { compileOutput } from '../answer/output.js'
import { isWaitTool, withBackgroundTools } from '../background/tools.js'
import { compactIfDue } from '../compact/compact.js'
import { withoutUnfoundTools } from '../defer/defer.js'
import { whereFound } from '../defer/found.js'
import { checkInputFirst } from '../guardrails/input.js'
import { readNewHistory, readWindow } from '../model/trimmed-history.js'
import type { Model, ModelRequest, ModelTool } from '../model/model.js'
import type { TurnChanges } from '../options.js'
import type { RunScope } from '../scope/run-scope.js'
import { deliverNews } from './news.js'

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
  const number = record.turns.length + 1
  // First, because a summary sends the history to a model, and `prepareTurn` may well do so too.
  if (!(await takeInInput(run))) return undefined
  await compactIfDue(run)
  if (run.saved.refusal) return undefined

  const changes = options.prepareTurn && (await prepare(run, number))
  if (changes?.history) {
    run.ledger.apply({
      type: 'history',
      messages: readNewHistory(changes.history, record.messages),
    })
  }
  const source = changes?.instructions ?? agent.instructions
  const instructions =
    typeof source === 'function'
      ? await run.callApp('instructions', () => source(options.context))
      : source
  await run.save()

  // The journal and the app's functions may have taken long, so there may be more.
  const prepared = record.messages.length
  if (run.hasNews && !(await takeInInput(run))) return undefined
  return toPlan(run, { ...changes, instructions }, prepared)
}

/** The plan that the next turn would have, if no function of the app has a say in it. */
export function planWithoutAsking(run: RunScope): TurnPlan | undefined {
  const { instructions } = run.agent
  if (run.options.prepareTurn || typeof instructions === 'function') return undefined
  return toPlan(run, { instructions }, 0)
}

/** The messages from position `prepared` on have come since `changes` was made. */
function toPlan(run: RunScope, changes: TurnChanges, prepared: number): TurnPlan {
  const { agent, options, record } = run
  const { instructions } = changes
  const messages = record.messages.slice()
  const tools = toolsOf(run, changes)
  const sent = changes.messages
    ? [...readWindow(changes.messages), ...messages.slice(prepared)]
    : messages
  const found = tools.some((tool) => tool.defer) ? whereFound(sent) : undefined
  const output = compileOutput(agent)
  return {
    number: record.turns.length + 1,
    agent,
    model: changes.model ?? agent.model,
    tools,
    preparedTools: changes.tools?.some((tool) => !agent.tools.includes(tool)) ?? false,
    messages,
    request: {
      ...(instructions && { instructions }),
      messages: sent,
      tools: tools.map((tool) =>
        toModelTool(run, tool, tool.defer ? found?.get(tool.name) : undefined),
      ),
      ...(options.limits?.maxTurnLength && { maxLength: options.limits.maxTurnLength }),
      ...(output && { output: { name: 'output', schema: output.json } }),
    },
  }
}

/** Asks `prepareTurn`, if the run has one. */
export function prepare(
  run: RunScope,
  turn: number,
  messages?: Message[],
): Promise<TurnChanges | undefined> {
  return run.callApp('prepareTurn', () => run.options.prepareTurn?.(run.turnInfo(turn, messages)))
}

/** The tools on offer, with the handoffs and what background calls and deferred tools need. */
export function toolsOf(run: RunScope, changes: TurnChanges | undefined): readonly Tool[] {
  const { agent } = run
  const tools = [...(changes?.tools ?? agent.tools), ...handoffsOf(agent).keys()]
  checkTools(agent.name, tools)
  return withoutUnfoundTools(withBackgroundTools(run, tools), run.record.messages)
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

function toModelTool({ options }: RunScope, tool: Tool, foundAt: number | undefined): ModelTool {
  const early = options.early !== false && earlyRuleOf(tool, tool.early)
  return {
    name: tool.name,
    ...(tool.description && { description: tool.description }),
    schema: jsonSchemaOf(tool),
    early: typeof early === 'object' ? { triggerFields: early.triggerFields } : early,
    ...(tool.background && { background: true }),
    ...(foundAt !== undefined && { deferred: { foundAt } }),
    ...(isWaitTool(tool) && { waits: true }),
  }
}
