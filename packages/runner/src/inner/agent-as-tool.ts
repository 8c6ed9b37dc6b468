import {
  defineTool,
  type Early,
  type InferSchema,
  type JsonObject,
  type Schema,
  type Tool,
  type ToolContext,
} from '@forerun/tool-context'
import type { Agent } from '../agent/agent.js'
import type { Approve } from '../approval/approval.js'
import { markAgentTool } from './agent-tool-mark.js'
import { runInner } from './run-inner.js'

/** The options of `agentAsTool`. */
export interface AgentToolOptions<Args = { input: string }> extends Pick<
  Tool,
  'description' | 'sequential' | 'timeoutMs' | 'background' | 'defer'
> {
  name: string
  /** Lets the agent begin before its call is confirmed. Its own calls are confirmed only after. */
  early?: Early<Args> | undefined
  /** The inner run's own limit. The default is 20. */
  maxTurns?: number | undefined
  /** With `false`, an inner call that nobody decides is denied, and does not pause the whole run. */
  pause?: boolean | undefined
  /** Decides on the inner calls, in place of the run's `approve`. Under a bridge, only this can. */
  approve?: Approve | undefined
}

const DEFAULT_SCHEMA = {
  type: 'object',
  properties: {
    input: { type: 'string', description: 'The task, with all that is needed to do it.' },
  },
  required: ['input'],
  additionalProperties: false,
} as const

/** Makes a tool that gives `{ input }` to an agent and returns its output. */
export function agentAsTool<Context, Output, Name extends string = string>(
  agent: Agent<Context, Output>,
  options: AgentToolOptions & { name: Name; schema?: undefined },
): Tool<Context, { input: string }, Output, unknown, Name>
/** Makes a tool that gives its arguments to an agent, as JSON, and returns its output. */
export function agentAsTool<Context, Output, const S extends Schema, Name extends string = string>(
  agent: Agent<Context, Output>,
  options: AgentToolOptions<NoInfer<InferSchema<S>>> & { name: Name; schema: S },
): Tool<Context, InferSchema<S>, Output, unknown, Name>
export function agentAsTool(
  agent: Agent,
  {
    maxTurns,
    approve,
    pause = true,
    schema,
    ...options
  }: AgentToolOptions<Record<string, unknown>> & { schema?: Schema },
): Tool {
  const definition = {
    description: agent.description,
    ...options,
    schema: (schema ?? DEFAULT_SCHEMA) as JsonObject,
    async execute(args: unknown, ctx: ToolContext) {
      const input = schema ? JSON.stringify(args) : ((await ctx.field('input')) as string)
      const result = await runInner(ctx, { first: agent, input, settings: { maxTurns, approve } })
      if (result.status === 'completed') return result.output
      const text = result.messages.findLast((message) => message.role === 'assistant')?.content
      const why = result.refusal?.reason ?? text ?? ''
      throw new Error(
        `The answer of agent "${result.lastAgent}" was ${result.status}. ${why}`.trim(),
      )
    },
  }
  // The task is all of the arguments, so an earlier start would always have to run again.
  if (schema && typeof definition.early === 'object' && !definition.early.when)
    definition.early = true
  return markAgentTool(defineTool(definition), { agent, pause })
}
