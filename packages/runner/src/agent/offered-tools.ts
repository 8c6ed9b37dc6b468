import { jsonSchemaOf, type Message, type Tool } from '@forerun/tool-context'
import { earlyRuleOf } from '@forerun/tool-context/internal'
import { isWaitTool, withBackgroundTools } from '../background/tools.js'
import { withoutUnfoundTools } from '../defer/defer.js'
import { whereFound } from '../defer/found.js'
import type { ModelTool } from '../model/model.js'
import type { TurnChanges } from '../options.js'
import type { RunScope } from '../scope/run-scope.js'
import { checkTools } from './define-agent.js'
import { handoffsOf } from './handoffs.js'

/** The tools on offer, with the handoffs and what background calls and deferred tools need. */
export function toolsOf(run: RunScope, changes: TurnChanges | undefined): readonly Tool[] {
  const { agent } = run
  const tools = [...(changes?.tools ?? agent.tools), ...handoffsOf(agent).keys()]
  checkTools(agent.name, tools)
  return withoutUnfoundTools(withBackgroundTools(run, tools), run.record.messages)
}

/** The tools as the model is told of them, in a request with these messages. */
export function toModelTools(
  { options }: RunScope,
  tools: readonly Tool[],
  messages: readonly Message[],
): ModelTool[] {
  const found = tools.some((tool) => tool.defer) ? whereFound(messages) : undefined
  return tools.map((tool) => {
    const early = options.early !== false && earlyRuleOf(tool, tool.early)
    const foundAt = tool.defer ? found?.get(tool.name) : undefined
    return {
      name: tool.name,
      ...(tool.description && { description: tool.description }),
      schema: jsonSchemaOf(tool),
      early: typeof early === 'object' ? { triggerFields: early.triggerFields } : early,
      ...(tool.background && { background: true }),
      ...(foundAt !== undefined && { deferred: { foundAt } }),
      ...(isWaitTool(tool) && { waits: true }),
    }
  })
}
