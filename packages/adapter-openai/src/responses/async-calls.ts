import type {
  AssistantMessage,
  ModelEvent,
  ModelRequest,
  ToolCall,
  UserMessage,
} from '@forerun/runner'
import { providerDataOf, runEndOf, type Origin, type PortableTurn } from '@forerun/runner/adapter'
import { RESPONSES_KEY, type ResponsesData } from './wire.js'

type Stream = (request: ModelRequest) => AsyncIterable<ModelEvent>

/** The runs that have asked before. A history that a run was given has no call that still runs. */
const underWay = new WeakSet<AbortSignal>()

/** Whether the server marked a call as one that may stay open. A gateway may have dropped the flag. */
export function isAsync(call: ToolCall, message: AssistantMessage, origin: Origin): boolean {
  const data = providerDataOf(message, RESPONSES_KEY, origin) as ResponsesData | undefined
  const id = call.modelCallId ?? call.callId
  return data?.items.some((item) => item.call_id === id && item.async) ?? false
}

/** Moves the late results that ended a wait ahead of that wait's own, as OpenAI's guide has them. */
export function resultsBeforeWait(
  history: (UserMessage | PortableTurn)[],
  waitName: string | undefined,
): (UserMessage | PortableTurn)[] {
  history.forEach((entry, at) => {
    const before = history[at - 1]
    if (entry.role !== 'assistant' || before?.role !== 'assistant') return
    const place = before.results.findIndex(({ toolName }) => toolName === waitName)
    if (place < 0 || entry.calls.size > 0) return
    before.results.splice(place, 0, ...entry.results.splice(0))
  })
  return history
}

/**
 * After async calls the model goes on in the same response, until it has nothing left to do. If
 * they all still run, the next request would tell it nothing. An empty turn takes the place of that
 * request, and the runner then waits for news, as after any answer.
 */
export function skipIdleRequests(origin: Origin, stream: Stream): Stream {
  return (request) => {
    const run = runEndOf(request)
    const isIdle = run && underWay.has(run) && endsWithOpenCalls(request, origin)
    if (run) underWay.add(run)
    return isIdle ? emptyTurn() : stream(request)
  }
}

function endsWithOpenCalls({ messages }: ModelRequest, origin: Origin): boolean {
  const at = messages.findLastIndex(({ role }) => role !== 'tool')
  const message = messages[at]
  if (message?.role !== 'assistant' || !message.toolCalls?.length) return false
  return (
    messages.slice(at + 1).every((result) => result.role === 'tool' && result.running) &&
    message.toolCalls.every((call) => isAsync(call, message, origin))
  )
}

// eslint-disable-next-line @typescript-eslint/require-await -- a stream has to be async
async function* emptyTurn(): AsyncGenerator<ModelEvent> {
  yield { type: 'finish', reason: 'stop' }
}
