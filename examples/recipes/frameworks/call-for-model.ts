// What both recipes share: one call of a Forerun tool, with its result as a model should see it.
import {
  callTool,
  contentToText,
  toModelContent,
  type CallToolOptions,
  type Tool,
} from '@forerun/tool-context'

/** Both frameworks run a turn's calls side by side, so `sequential` calls queue here. */
let lastSequential: Promise<unknown> = Promise.resolve()

export async function callForModel<Context>(
  tool: Tool<Context>,
  args: unknown,
  options: CallToolOptions & { context: Context },
): Promise<string> {
  const call = () => callTool(tool as Tool, args, options)
  const calling = tool.sequential ? (lastSequential = lastSequential.then(call, call)) : call()
  return contentToText(await toModelContent(tool, await calling))
}
