import { startToolTurn, type Tool } from '@forerun/tool-context'
import type {
  CallToolResult,
  ClientCapabilities,
  InputRequiredResult,
  ServerContext,
} from '@modelcontextprotocol/client'
import { Approval } from './approval.js'
import { toContentBlocks } from './content-blocks.js'
import { progressSender } from './progress-sender.js'
import type { Sequence } from './sequence.js'

interface Setting {
  context: unknown
  /** What the client said that it can do when it connected, on a protocol that has a handshake. */
  greeting: ClientCapabilities | undefined
  sequence: Sequence
}

type Answer = CallToolResult | InputRequiredResult

/** Answers one `tools/call` request, as a turn with one call. */
export function answerCall(
  tool: Tool,
  input: unknown,
  request: ServerContext,
  { context, greeting, sequence }: Setting,
): Promise<Answer> {
  const sendProgress = progressSender(request)

  async function run(): Promise<Answer> {
    const approval = new Approval(tool.name, request, greeting)
    const turn = startToolTurn({
      tools: [tool],
      context,
      signal: request.mcpReq.signal,
      mayStartEarly: false,
      onEvent: (event) => event.type === 'tool-progress' && sendProgress(event.data),
    })
    const callId = String(request.mcpReq.id)
    turn.open(callId, tool.name)
    turn.push(callId, JSON.stringify(input))
    turn.finish('tool-calls')
    const end = await turn.execute(callId, {
      approved: (args) => approval.decide(args),
      // An answer counts even if the tool would no longer ask.
      needsApproval: approval.wasAsked,
    })
    if ('message' in end) {
      return {
        content: toContentBlocks(end.content),
        ...(end.status !== 'ok' && { isError: true }),
      }
    }
    // The answer comes with another request, so nothing is held while the person thinks.
    await turn.setAside()
    return approval.question()
  }

  return tool.sequential ? sequence(run) : run()
}
