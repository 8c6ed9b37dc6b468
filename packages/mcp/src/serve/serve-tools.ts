import { ForerunError, type Tool } from '@forerun/tool-context'
import type {
  CallToolResult,
  ClientCapabilities,
  InputRequiredResult,
  ServerContext,
  StandardSchemaWithJSON,
  ToolAnnotations,
} from '@modelcontextprotocol/client'
import { answerCall } from './answer-call.js'
import { sequenceOf } from './sequence.js'

/** The part of an `McpServer` that `serveTools` uses. */
interface McpServer {
  readonly server: { getClientCapabilities(): ClientCapabilities | undefined }
  registerTool(
    name: string,
    config: {
      description?: string | undefined
      inputSchema: StandardSchemaWithJSON
      annotations?: ToolAnnotations | undefined
    },
    answer: (
      args: unknown,
      request: ServerContext,
    ) => Promise<CallToolResult | InputRequiredResult>,
  ): unknown
}

type MakeContext<Context> = (request: ServerContext) => Context | Promise<Context>
/** Stands for `unknown`, which would swallow the function beside it and leave `request` untyped. */
type AnyValue = object | string | number | boolean | null

/** The options of `serveTools`. */
export interface ServeToolsOptions<Context = unknown> {
  /** What tools get as `ctx.context`, or a function that makes it from each request. */
  context?: MakeContext<Context> | (unknown extends Context ? AnyValue : Context) | undefined
  /** MCP's hints, by tool name, such as `{ search: { readOnlyHint: true } }`. */
  annotations?: Readonly<Record<string, ToolAnnotations>> | undefined
}

/**
 * Registers tools on an `McpServer`, with progress and cancellation. A call that needs approval
 * asks the client's user, and is refused if the client cannot ask.
 */
export function serveTools<Context = unknown>(
  server: McpServer,
  tools: readonly Tool<Context>[],
  ...options: undefined extends Context
    ? [options?: ServeToolsOptions<NoInfer<Context>>]
    : [options: ServeToolsOptions<NoInfer<Context>> & { context: unknown }]
): void
export function serveTools(
  server: McpServer,
  tools: readonly Tool[],
  { context, annotations = {} }: ServeToolsOptions = {},
): void {
  // Version 1 has `registerTool` too, but takes only Zod schemas, and its requests look different.
  if (!('registerTool' in server) || !('getNegotiatedProtocolVersion' in server.server)) {
    throw misuse('it takes an McpServer of @modelcontextprotocol/server 2.')
  }
  const hints = new Map(Object.entries(annotations))
  const stray = [...hints.keys()].find((name) => !tools.some((tool) => tool.name === name))
  if (stray !== undefined) throw misuse(`annotations names "${stray}", which is not in the tools.`)

  const sequence = sequenceOf([server, ...tools.filter((tool) => tool.sequential)])
  for (const tool of tools) {
    const { name, description } = tool
    const config = { description, inputSchema: uncheckedSchema(tool), annotations: hints.get(name) }
    server.registerTool(name, config, async (input, request) =>
      answerCall(tool, input, request, {
        context:
          typeof context === 'function'
            ? await (context as MakeContext<unknown>)(request)
            : context,
        greeting: server.server.getClientCapabilities(),
        sequence,
      }),
    )
  }
}

/** The server lists the schema, and leaves validation to the call, so that no transform runs twice. */
function uncheckedSchema({ jsonSchema }: Tool): StandardSchemaWithJSON {
  return {
    '~standard': {
      version: 1,
      vendor: 'forerun',
      validate: (value) => ({ value }),
      jsonSchema: { input: () => jsonSchema, output: () => jsonSchema },
    },
  }
}

function misuse(problem: string): ForerunError {
  return new ForerunError('invalid_definition', `serveTools: ${problem}`)
}
