import { ForerunError, type InferSchema, type Schema, type Tool } from '@forerun/tool-context'
import { checkBackgroundNames } from '../background/messages.js'
import { checkDeferredNames } from '../defer/defer.js'
import type { Agent } from './agent.js'
import { checkGuardrails, type Guardrails } from '../guardrails/guardrails.js'
import { handoffsOf } from './handoffs.js'
import type { Model } from '../model/model.js'
import { compileOutput } from '../answer/output.js'

/** The type of an agent's output. */
export type OutputOf<Each> = Each extends Agent<never, infer Output> ? Output : never

/** The tools that a run of an agent can call, as a union: its own, and those of its handoffs. */
export type ToolsOf<Each> = Each extends Agent<never, unknown, infer Tools> ? Tools : never

/** What `defineAgent` takes. */
export interface AgentDefinition<Context, S, Handoff, Tools = unknown> extends Pick<
  Agent<Context>,
  'name' | 'description' | 'instructions' | 'model' | 'hooks' | 'repairOutput' | 'compact'
> {
  tools?: Tools & readonly Tool<Context>[]
  /** The agents that may take over. Use a function for agents that name each other. */
  handoffs?: readonly (Handoff & Agent<Context>)[] | (() => readonly (Handoff & Agent<Context>)[])
  /** The schema of the final answer, which has to be an object. */
  output?: S
  /** Checks of what comes in and what goes out, which can end the run as `refused`. */
  guardrails?: NoInfer<
    Guardrails<Context, S extends undefined ? string : InferSchema<S> | OutputOf<Handoff>>
  >
}

/** Defines an agent. It throws `invalid_definition` for a bad schema or two tools with one name. */
export function defineAgent<
  Context = unknown,
  const S extends Schema | undefined = undefined,
  Handoff = never,
  const Tools extends readonly unknown[] = readonly unknown[],
>(
  definition: AgentDefinition<Context, S, Handoff, Tools>,
): Agent<
  Context,
  (S extends undefined ? string : InferSchema<S>) | OutputOf<Handoff>,
  Extract<Tools[number], Tool<never>> | ToolsOf<Handoff>
> {
  const { name, tools = [], handoffs } = definition
  if (typeof name !== 'string' || name.trim() === '') {
    throw new ForerunError('invalid_definition', 'An agent needs a name.')
  }
  if (typeof (definition.model as Partial<Model> | undefined)?.stream !== 'function') {
    const message = `Agent "${name}" needs a model with a stream method, such as openaiResponses({ client, model }).`
    throw new ForerunError('invalid_definition', message)
  }
  if (!(Symbol.iterator in tools)) {
    throw new ForerunError('invalid_definition', `The tools of agent "${name}" must be an array.`)
  }
  const agent = { ...definition, tools: [...tools] } as Agent<Context, never, never>
  checkTools(name, [...tools, ...(typeof handoffs === 'function' ? [] : handoffsOf(agent).keys())])
  checkGuardrails(name, definition.guardrails)
  compileOutput(agent)
  return agent
}

/** Throws unless these are defined tools with distinct names. */
export function checkTools(agentName: string, tools: readonly Tool<never>[]): void {
  const names = new Set<string>()
  for (const [index, tool] of tools.entries()) {
    if (!(tool as Partial<Tool> | undefined)?.jsonSchema) {
      const message = `Tool ${index + 1} of agent "${agentName}" was not made by defineTool.`
      throw new ForerunError('invalid_definition', message)
    }
    if (names.has(tool.name)) {
      const message = `Agent "${agentName}" has two tools named "${tool.name}".`
      throw new ForerunError('invalid_definition', message)
    }
    names.add(tool.name)
  }
  if (tools.some((tool) => tool.background)) checkBackgroundNames(agentName, tools)
  checkDeferredNames(agentName, tools)
}
