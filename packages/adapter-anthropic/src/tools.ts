import { transformJSONSchema } from '@anthropic-ai/sdk/lib/transform-json-schema'
import type { ToolUnion } from '@anthropic-ai/sdk/resources/messages'
import { ForerunError, type JsonObject, type ModelTool } from '@forerun/runner'
import { convertSchemas, portableSchema, type RequestForm } from '@forerun/runner/adapter'
import { claudeBudget } from '@forerun/tool-context/schema'

/** Tools that Anthropic defines and the client has to run. */
const CLIENT_RUN = /^(bash|text_editor|memory|computer|browser|wait)_/

const WAIT_TOOL = { type: 'wait_20261101', name: 'wait' } as const

// A request's start differs once it has any deferred tool. With this one, which no result ever
// names, the first search keeps the cache too.
const NEVER_FOUND: ToolUnion = {
  name: 'forerun_never_found',
  input_schema: { type: 'object', properties: {} },
  defer_loading: true,
}

interface ToolSettings {
  strict: boolean
  builtIn: readonly ToolUnion[]
  asyncTools: boolean
}

/** Converts schemas to the form that structured outputs take. Only an answer may be a union. */
export function constrainSchemas(model: string, use: 'tool' | 'answer') {
  return convertSchemas("Anthropic's structured outputs", (schema): JsonObject =>
    transformJSONSchema(
      portableSchema(schema, { model, strict: true, keepRoot: use === 'answer' }),
    ),
  )
}

/**
 * Makes the `tools` of each request. One of Anthropic's own that waits for the client takes the
 * place of the agent's tool of that name, which then runs its calls.
 */
export function createTools(model: string, { strict, builtIn, asyncTools }: ToolSettings) {
  const constrained = constrainSchemas(model, 'tool')
  const loose = convertSchemas("Anthropic's tools", (schema) => portableSchema(schema, { model }))
  const routed = new Set<string>()
  for (const tool of builtIn) {
    if (!CLIENT_RUN.test(tool.type ?? '')) continue
    if ('name' in tool) routed.add(tool.name)
    else {
      const message = `The toolset "${tool.type}" waits for the client to run its calls. Define those tools with defineTool.`
      throw new ForerunError('invalid_definition', message)
    }
  }

  return (
    tools: readonly ModelTool[],
    answer: JsonObject | undefined,
    { eagerInput, defersTools }: Pick<RequestForm, 'eagerInput' | 'defersTools'>,
  ): ToolUnion[] => {
    for (const name of routed) {
      if (tools.some((tool) => tool.name === name)) continue
      const message = `Anthropic's tool "${name}" waits for the client to run its calls. Give the agent a tool of that name.`
      throw new ForerunError('invalid_definition', message)
    }
    const fitsBudget = claudeBudget(answer)
    // A request may hold only so much strict schema. Calls of the other tools are validated all the same.
    const schemaOf = (tool: ModelTool) =>
      strict && fitsBudget(constrained(tool))
        ? { input_schema: { ...constrained(tool), type: 'object' as const }, strict }
        : { input_schema: { ...loose(tool), type: 'object' as const } }
    const own = tools
      .filter(({ name }) => !routed.has(name))
      // A tool that is found later must not take the strict budget of an earlier one.
      .sort((a, b) => (a.deferred?.foundAt ?? -1) - (b.deferred?.foundAt ?? -1))
      .map((tool): ToolUnion =>
        asyncTools && tool.waits
          ? WAIT_TOOL
          : {
              name: tool.name,
              description: tool.description,
              ...schemaOf(tool),
              // Without it, the server holds each value back until it is whole.
              ...(eagerInput && typeof tool.early === 'object' && { eager_input_streaming: true }),
              ...(defersTools && tool.deferred && { defer_loading: true }),
            },
      )
    return [...own, ...(defersTools ? [NEVER_FOUND] : []), ...builtIn]
  }
}

/** The tools whose calls may stay open: the custom ones, in a request that has the API's wait tool. */
export function asyncNamesOf(tools: readonly ToolUnion[]): Set<string> {
  if (!tools.some(({ type }) => type === WAIT_TOOL.type)) return new Set()
  return new Set(tools.flatMap((tool) => ('input_schema' in tool ? tool.name : [])))
}
