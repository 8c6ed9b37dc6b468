import {
  badRequest,
  eventResponse,
  handleRequests,
  methodNotAllowed,
  readHandlerOptions,
  readJson,
  RequestError,
  requireUserId,
  withClientInput,
  type HandlerOptions,
  type UserIdSource,
} from '@forerun/runner/http'
import type { Thread, Threads } from '@forerun/threads'
import { ForerunError } from '@forerun/tool-context'
import type { UIMessageChunk } from 'ai'
import { requireSdk } from '../sdk-major.js'
import { openAnswers, streamAnswers } from './answer-stream.js'
import { messagesOf } from './answer.js'
import { readSubmission, submit } from './submit.js'
import { viewOf } from './watcher.js'

/** What `chatHandler` takes. */
export interface ChatOptions extends Omit<HandlerOptions, 'allowEdits'> {
  /** Says who is asking. To refuse the request, return or throw a `Response`. */
  userId: UserIdSource
  /** The path that the routes are under. The default is that of `useChat`, `/api/chat`. */
  basePath?: string | undefined
}

const headers = { 'cache-control': 'no-store' }

/** Serves threads to the AI SDK's `useChat`. Give it every request under `basePath`. */
export function chatHandler(
  threads: Threads,
  options: ChatOptions,
): (request: Request) => Promise<Response> {
  const userIdOf = requireUserId((options as ChatOptions | undefined)?.userId)
  const { maxBodyBytes, report } = readHandlerOptions(options)
  const basePath = readBasePath(options)
  // An older `useChat` cannot take back what it has been sent.
  requireSdk(7, 'chatHandler')

  function stream(request: Request, thread: Thread, targetsOf: typeof openAnswers): Response {
    return eventResponse<UIMessageChunk[]>({
      events: (signal) => streamAnswers(thread, targetsOf, signal),
      encode,
      failure: ({ message }) => [{ type: 'error', errorText: message }],
      signals: () => [request.signal],
      report: (error) => (error instanceof RequestError ? undefined : report(error)),
      headers: { 'x-vercel-ai-ui-message-stream': 'v1' },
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
      const targets = await submit(thread, submission)
      return stream(request, thread, () => targets)
    }
    const thread = await open(threadId)
    if (!isStream) return Response.json(await messagesOf(await viewOf(thread)), { headers })
    if (method === 'DELETE') await thread.stop()
    else if ((await thread.read()).status !== 'idle') return stream(request, thread, openAnswers)
    return new Response(null, { status: 204, headers })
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
