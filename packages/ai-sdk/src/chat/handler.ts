import {
  badRequest,
  eventResponse,
  handleRequests,
  methodNotAllowed,
  readJson,
  readThreadsHandlerOptions,
  RequestError,
  withClientInput,
  type ThreadsHandlerOptions,
} from '@forerun/runner/http'
import type { Thread, Threads } from '@forerun/threads'
import { ForerunError } from '@forerun/tool-context'
import type { UIMessageChunk } from 'ai'
import { requireSdk } from '../sdk-major.js'
import { streamAnswers } from './answer-stream.js'
import { messagesOf } from './answer.js'
import { hasAnswer } from './exchanges.js'
import { LeftOpen } from './left-open.js'
import { readSubmission, submit } from './submit.js'
import type { ThreadView } from './thread-view.js'
import { viewOf } from './watcher.js'

/** What `chatHandler` takes. */
export interface ChatOptions extends Omit<ThreadsHandlerOptions, 'allowEdits'> {
  /** The path that the routes are under. The default is that of `useChat`, `/api/chat`. */
  basePath?: string | undefined
}

const headers = { 'cache-control': 'no-store' }
const noContent = () => new Response(null, { status: 204, headers })

/** Serves threads to the AI SDK's `useChat`. Give it every request under `basePath`. */
export function chatHandler(
  threads: Threads,
  options: ChatOptions,
): (request: Request) => Promise<Response> {
  if (typeof (threads as Partial<Threads> | undefined)?.open !== 'function') {
    throw new ForerunError('invalid_definition', 'chatHandler takes what createThreads gives.')
  }
  const { userIdOf, keepAlive, maxBodyBytes, report } = readThreadsHandlerOptions(options)
  const basePath = readBasePath(options)
  const leftOpen = new LeftOpen()
  // An older `useChat` cannot take back what it has been sent.
  requireSdk(7, 'chatHandler')

  function stream(
    request: Request,
    thread: Thread,
    answerIdsIn: (view: ThreadView) => string[],
  ): Response {
    return eventResponse<UIMessageChunk[]>({
      events: (signal) =>
        streamAnswers(thread, answerIdsIn, signal, (answerIds) => leftOpen.note(thread, answerIds)),
      encode,
      failure: ({ message }) => [{ type: 'error', errorText: message }],
      signals: () => [request.signal],
      report,
      headers: { 'x-vercel-ai-ui-message-stream': 'v1' },
    })
  }

  async function load(thread: Thread): Promise<Response> {
    const view = await viewOf(thread)
    if (view.status === 'running') leftOpen.note(thread, view.openAnswerIds)
    return Response.json(await messagesOf(view), { headers })
  }

  async function rejoin(request: Request, thread: Thread): Promise<Response> {
    const state = await thread.read()
    const missed = leftOpen.take(thread).filter((id) => hasAnswer(state, id))
    if (state.status === 'idle' && missed.length === 0) return noContent()
    keepAlive(thread)
    return stream(request, thread, ({ exchanges, openAnswerIds }) => {
      // The run may have ended just now.
      const last =
        state.status === 'idle' ? [] : exchanges.slice(-1).map(({ answerId }) => answerId)
      return [...new Set([...missed, ...last, ...openAnswerIds])]
    })
  }

  async function handle(request: Request): Promise<Response> {
    const { method } = request
    const { threadId, isStream } = routeOf(request, basePath)
    const allowed = threadId === undefined ? ['POST'] : isStream ? ['GET', 'DELETE'] : ['GET']
    if (!allowed.includes(method)) return methodNotAllowed(...allowed)
    const userId = await userIdOf(request)
    const open = (id: string) => withClientInput(() => threads.open({ userId, threadId: id }))

    if (threadId === undefined) {
      const submission = readSubmission((await readJson(request, maxBodyBytes)).value)
      const thread = await open(submission.threadId)
      const answerIds = await submit(thread, submission).finally(() => keepAlive(thread))
      return stream(request, thread, () => answerIds)
    }
    const thread = await open(threadId)
    if (!isStream) return load(thread)
    if (method === 'GET') return rejoin(request, thread)
    await thread.stop()
    return noContent()
  }

  return handleRequests(handle, report)
}

function readBasePath({ basePath = '/api/chat' }: ChatOptions): string {
  if (typeof basePath === 'string' && basePath.startsWith('/')) return basePath.replace(/\/$/, '')
  throw new ForerunError('invalid_definition', 'basePath must begin with a slash.')
}

function routeOf({ url }: Request, basePath: string): { threadId?: string; isStream: boolean } {
  const { pathname } = new URL(url)
  const rest = pathname.startsWith(basePath) ? pathname.slice(basePath.length) : '?'
  const [match, id, stream] = /^(?:\/([^/]+)(\/stream)?)?\/?$/.exec(rest) ?? []
  if (match === undefined) {
    throw new RequestError(
      'not_found',
      `There is no such route under "${basePath}" (basePath).`,
      404,
    )
  }
  try {
    return { threadId: id && decodeURIComponent(id), isStream: stream !== undefined }
  } catch {
    throw badRequest(`The chat's id is not well-formed in the path.`)
  }
}

function encode(chunks: UIMessageChunk[]): string {
  const events = chunks.map((chunk) => JSON.stringify(chunk))
  if (chunks.some(({ type }) => type === 'finish' || type === 'error')) events.push('[DONE]')
  return events.map((data) => `data: ${data}\n\n`).join('')
}
