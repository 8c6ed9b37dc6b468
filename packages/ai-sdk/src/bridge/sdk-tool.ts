import { toModelContent, type JsonObject, type Tool, type ToolMessage } from '@forerun/tool-context'
import { schemaOf } from '@forerun/tool-context/internal'
import { dynamicTool, jsonSchema, type ToolExecutionOptions, type ToolSet } from 'ai'
import { toSdkOutput } from '../content.js'
import { needsApproval } from './approval.js'
import { isToolProgress } from './progress.js'
import type { Step } from './step.js'

/** The SDK's view of a Forerun tool. `stepOf` finds the step that a call belongs to. */
export function toSdkTool(
  tool: Tool,
  context: unknown,
  stepOf: (call: ToolExecutionOptions<unknown>) => Step,
): ToolSet[string] {
  const schema = schemaOf(tool)
  // By the call's input, so that the tool's `toModelOutput` runs once.
  const ends = new WeakMap<object, { result: unknown; content: ToolMessage['content'] }>()

  return dynamicTool({
    description: tool.description,
    inputSchema: jsonSchema(tool.jsonSchema, {
      async validate(raw) {
        const verdict = await schema.validate(raw as JsonObject)
        if (verdict.problem === undefined) return { success: true, value: verdict.value }
        return { success: false, error: new Error(verdict.problem, { cause: verdict.cause }) }
      },
    }),
    // eslint-disable-next-line @typescript-eslint/no-deprecated -- It holds even if `toolApproval` is dropped.
    needsApproval:
      tool.needsApproval && ((input, call) => needsApproval(tool, context, input, call)),
    async *execute(input, options) {
      const call = stepOf(options).claim(tool, options.toolCallId)
      const end = yield* call.execute(input, options.abortSignal)
      if (isObject(input)) ends.set(input, end)
      yield end.result
    },
    async toModelOutput({ input, output }) {
      const end = isObject(input) ? ends.get(input) : undefined
      // A stream transform may have replaced the result, to redact it.
      if (end && end.result === output) return toSdkOutput(end.content)
      // A chat that was stopped holds the last progress in place of a result.
      if (isToolProgress(output))
        return toSdkOutput('The call was stopped before it finished.', true)
      return toSdkOutput(await toModelContent(tool, output))
    },
  })
}

function isObject(value: unknown): value is object {
  return typeof value === 'object' && value !== null
}
