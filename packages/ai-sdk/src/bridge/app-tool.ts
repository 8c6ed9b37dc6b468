/* eslint-disable @typescript-eslint/no-deprecated -- The SDK still honours `needsApproval`. */
import { ForerunError } from '@forerun/tool-context'
import type { Tool, ToolExecutionOptions, ToolSet } from 'ai'
import { reportingChecks } from './approval.js'
import type { Bridge } from './bridge.js'

const BLOCKED = 'The call did not run: an earlier call awaits approval. Call it again after that.'

type Options = ToolExecutionOptions<unknown>

/** Makes the app's own tools wait their turn, if any Forerun tool is `sequential`. */
export function orderTools(tools: ToolSet, bridge: Bridge): ToolSet {
  if (!bridge.forerun.tools.some((tool) => tool.sequential)) return tools
  const entries = Object.entries(tools).map(([name, tool]): [string, ToolSet[string]] => {
    if (bridge.toolNamed(name) || !tool.execute) return [name, tool]
    const ordered = orderedTool(name, tool, bridge)
    bridge.orderedTools.add(ordered)
    return [name, ordered]
  })
  return Object.fromEntries(entries)
}

function orderedTool(name: string, given: ToolSet[string], bridge: Bridge): ToolSet[string] {
  const tool = given as Tool<unknown, unknown, unknown>
  const { needsApproval = false } = tool
  const checks = reportingChecks(name, bridge, (input, call) =>
    typeof needsApproval === 'function' ? needsApproval(input, call as Options) : needsApproval,
  )
  const streams = Object.prototype.toString.call(tool.execute) === '[object AsyncGeneratorFunction]'

  return {
    ...given,
    ...checks,
    onInputAvailable(call: Options & { input: unknown }) {
      checks.onInputAvailable(call)
      return tool.onInputAvailable?.(call)
    },
    execute(input: unknown, options: Options) {
      const { calls } = bridge.stepOf(options)
      const { stage } = calls.executing(options.toolCallId, name, 'ordered')
      const run = () => tool.execute?.(input, options)
      if (stage === 'approved' && !calls.hasSequential) return run()
      const outputs = inTurn(calls.turn.admit(options.toolCallId), run, options.abortSignal)
      // The SDK looks at once whether a tool streams, and sends all that one yields as preliminary.
      return streams ? outputs : lastOf(outputs)
    },
  }
}

async function* inTurn(
  admitted: Promise<(() => void) | undefined>,
  run: () => unknown,
  signal: AbortSignal | undefined,
): AsyncGenerator {
  const end = await admitted
  try {
    signal?.throwIfAborted()
    if (!end) throw new ForerunError('aborted', BLOCKED)
    const result = run()
    if (Symbol.asyncIterator in Object(result)) yield* result as AsyncIterable<unknown>
    else yield result
  } finally {
    end?.()
  }
}

async function lastOf(outputs: AsyncIterable<unknown>): Promise<unknown> {
  let last: unknown
  for await (const output of outputs) last = output
  return last
}
