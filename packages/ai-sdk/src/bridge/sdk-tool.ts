import {
  ForerunError,
  jsonSchemaOf,
  toModelContent,
  validateArguments,
  type CallEnd,
  type JsonObject,
  type Tool,
  type ToolMessage,
  type TurnCall,
} from '@forerun/tool-context'
import { portableSchema } from '@forerun/tool-context/schema'
import { dynamicTool, jsonSchema, type ToolExecutionOptions, type ToolSet } from 'ai'
import { reportingChecks, toolAsks } from './approval.js'
import type { Bridge } from './bridge.js'
import { lateQuestion } from './late-question.js'
import { isToolProgress } from './progress.js'
import { stoppedOutput, toToolOutput } from './tool-output.js'

/** The SDK's view of a Forerun tool. The SDK confirms a call by executing it. */
export function toSdkTool(tool: Tool, bridge: Bridge): ToolSet[string] {
  const { forerun } = bridge
  // By the call's input, so that the tool's `toModelOutput` runs once.
  const ends = new WeakMap<object, { result: unknown; content: ToolMessage['content'] }>()

  return dynamicTool({
    description: tool.description,
    inputSchema: jsonSchema(portableSchema(jsonSchemaOf(tool)), {
      async validate(raw) {
        const verdict = await validateArguments(tool, raw as JsonObject)
        if (verdict.problem === undefined) return { success: true, value: verdict.value }
        return { success: false, error: new Error(verdict.problem, { cause: verdict.cause }) }
      },
    }),
    ...reportingChecks(tool.name, bridge, (input, call) =>
      toolAsks(tool, forerun.context, input, call),
    ),
    async *execute(input, options) {
      const end = yield* execute(tool, bridge, input, options)
      if (end.status !== 'ok') throw errorFor(end.error, end.message)
      if (isObject(input)) ends.set(input, end)
      yield end.result
    },
    async toModelOutput({ input, output }) {
      const end = isObject(input) ? ends.get(input) : undefined
      // A stream transform may have replaced the result, to redact it.
      if (end && end.result === output) return toToolOutput(end.content)
      // A chat that was stopped holds the last progress in place of a result.
      if (isToolProgress(output)) return stoppedOutput()
      return toToolOutput(await toModelContent(tool, output, forerun))
    },
  })
}

function execute(tool: Tool, bridge: Bridge, input: unknown, sdk: ToolExecutionOptions<unknown>) {
  const { toolCallId, abortSignal: signal } = sdk
  const { calls, answers, progress } = bridge.stepOf(sdk)
  const found = calls.executing(toolCallId, tool.name, 'forerun')
  const call = found.call as TurnCall
  if (found.stage === 'valid') bridge.noteLateSetting('toolApproval')
  const answer = answers.find(({ callId }) => callId === toolCallId)
  if (answer?.stale) void call.abandon('its approval was given for another call with the same id')
  // Unless the bridge has seen the call approved, the engine asks the tool again.
  const approved =
    (found.stage === 'approved' && !found.asksAgain) || answer?.approved === true || undefined
  const options = { input, validated: true, approved, signal }

  async function toEnd(): Promise<CallEnd> {
    const first = found.asksAgain ? await calls.turn.execute(call, options) : undefined
    if (first && 'message' in first) return first
    if (first?.status === 'pending') {
      calls.askedLate(call)
      throw lateQuestion()
    }
    // The SDK needs a result for each call that it executes.
    return calls.turn.execute(call, { ...options, mayWait: false })
  }
  return progress.follow(call, toEnd())
}

/** The SDK shows the model an error's message. */
function errorFor(error: ForerunError, { content }: ToolMessage): ForerunError {
  if (typeof content !== 'string' || content === error.message) return error
  return new ForerunError(error.code, content, { cause: error })
}

function isObject(value: unknown): value is object {
  return typeof value === 'object' && value !== null
}
