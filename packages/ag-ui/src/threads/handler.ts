import type { AGUIEvent } from '@ag-ui/core'
import { ForerunError, type Agent } from '@forerun/runner'
import {
  badRequest,
  handleRequests,
  methodNotAllowed,
  publicError,
  readThreadsHandlerOptions,
  RequestError,
  withClientInput,
} from '@forerun/runner/http'
import type { Threads } from '@forerun/threads'
import { readInput } from '../request.js'
import { agUiResponse, runError, runStarted } from '../response.js'
import { follow } from './follow.js'
import type { AgUiThreadsOptions, ServedThreads } from './options.js'
import { submit } from './submit.js'

const OPTIONS = ['userId', 'outputAsText', 'waitUntil', 'allowEdits', 'maxBodyBytes', 'onError']

/** Serves threads. A POST gives one what is new and then watches it, and a DELETE stops its run. */
export function threadsHandler(served: ServedThreads, options: AgUiThreadsOptions) {
  const threads = served as Threads
  const { userIdOf, keepAlive, mayEdit, maxBodyBytes, report } = readThreadsHandlerOptions(options)
  // An `approve` or a `context` that was left here would silently do nothing.
  const [stray] = Object.keys(options).filter((name) => !OPTIONS.includes(name))
  if (stray) {
    const message = `agUiHandler takes no ${stray} for threads. The options of a run go to createThreads.`
    throw new ForerunError('invalid_definition', message)
  }

  async function stop(request: Request, userId: string): Promise<Response> {
    const threadId = new URL(request.url).searchParams.get('threadId')
    if (threadId === null) throw badRequest('To stop a run, name its thread: ?threadId=ID.')
    await (await withClientInput(() => threads.open({ userId, threadId }))).stop()
    return new Response(null, { status: 204 })
  }

  async function post(request: Request, userId: string): Promise<Response> {
    const input = await readInput(request, maxBodyBytes)
    const thread = await withClientInput(() => threads.open({ userId, threadId: input.threadId }))
    const respond = (events: (signal: AbortSignal) => AsyncGenerator<AGUIEvent>) =>
      agUiResponse({ events, signals: () => [request.signal], report })
    try {
      // Before the response, so that it counts whether or not the client stays to read.
      const submitted = await submit(thread, input, mayEdit)
      const showsOutput = !options.outputAsText && answersInJson(threads.agent)
      return respond((signal) => follow({ thread, input, submitted, mayEdit, showsOutput }, signal))
    } catch (error) {
      if (!(error instanceof RequestError && error.code === 'invalid_resume')) throw error
      // eslint-disable-next-line @typescript-eslint/require-await -- A response takes an async source.
      return respond(async function* () {
        yield* [runStarted(input), runError(publicError(error))]
      })
    } finally {
      keepAlive(thread)
    }
  }

  return handleRequests(async (request) => {
    const { method } = request
    if (method !== 'POST' && method !== 'DELETE') return methodNotAllowed('POST', 'DELETE')
    return (method === 'POST' ? post : stop)(request, await userIdOf(request))
  }, report)
}

/** Whether this agent, or one that it can hand off to, has an `output` schema. */
function answersInJson(first: Agent<never>): boolean {
  const agents = new Map([[first.name, first]])
  for (const { handoffs = [] } of agents.values()) {
    for (const next of typeof handoffs === 'function' ? handoffs() : handoffs) {
      agents.set(next.name, next)
    }
  }
  return [...agents.values()].some(({ output }) => output)
}
