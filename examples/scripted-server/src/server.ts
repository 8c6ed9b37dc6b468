import { once } from 'node:events'
import { createServer, type IncomingMessage, type ServerResponse } from 'node:http'
import type { AddressInfo } from 'node:net'
import { json } from 'node:stream/consumers'
import { answer } from './answer.js'
import { refusalOf } from './rules/refusal.js'
import type { ChatRequest, RequestRecord, Script, ScriptedServer, ScriptedTurn } from './types.js'

/**
 * Starts a Chat Completions server that plays a script at a set pace. There is no model behind it.
 * It refuses what real servers refuse, and listens on 127.0.0.1 only, on a free port.
 */
export async function startScriptedServer(script: Script): Promise<ScriptedServer> {
  const { turns, tokensPerSecond = 100, charsPerToken = 4, argumentsInOnePiece = false } = script
  if (!(tokensPerSecond > 0)) throw new RangeError('tokensPerSecond must be above 0')
  if (!Number.isInteger(charsPerToken) || charsPerToken < 1) {
    throw new RangeError('charsPerToken must be a positive integer')
  }
  const pace = { tokensPerSecond, charsPerToken, argumentsInOnePiece }
  const requests: RequestRecord[] = []

  async function handle(request: IncomingMessage, response: ServerResponse): Promise<void> {
    if (request.method !== 'POST' || request.url !== '/v1/chat/completions') {
      refuse(response, 404, 'only POST /v1/chat/completions is served')
      return
    }
    const body = await json(request)
    if (!isChatRequest(body)) throw new Error('the request needs a "messages" array')
    const refusal = refusalOf(request.url, body)
    if (refusal) throw new Error(refusal)
    const startedAt = performance.now()
    const record: RequestRecord = { body, startedAt, endedAt: undefined, aborted: false }
    const serial = requests.push(record)
    const left = new AbortController()
    response.on('close', () => {
      record.aborted = !response.writableEnded
      if (record.aborted) left.abort()
    })
    const turn = typeof turns === 'function' ? await turns(body) : pickTurn(turns, body)
    left.signal.throwIfAborted()
    await answer(response, { body, turn, pace, serial, signal: left.signal })
    record.endedAt = performance.now()
  }

  const server = createServer({ noDelay: true }, (request, response) => {
    handle(request, response).catch((error: unknown) => {
      if (response.headersSent || response.destroyed) response.destroy()
      // Not 500, which clients would retry.
      else refuse(response, 400, error instanceof Error ? error.message : String(error))
    })
  })
  // Only the client closes an idle connection. If the server did, a request could cross with that.
  server.keepAliveTimeout = 0
  await once(server.listen(0, '127.0.0.1'), 'listening')

  return {
    baseURL: `http://127.0.0.1:${(server.address() as AddressInfo).port}/v1`,
    requests,
    async close() {
      const closed = new Promise((resolve) => server.close(resolve))
      server.closeAllConnections()
      await closed
    },
  }
}

function isChatRequest(body: unknown): body is ChatRequest {
  return Array.isArray((body as Partial<ChatRequest> | null)?.messages)
}

function pickTurn(turns: readonly ScriptedTurn[], { messages }: ChatRequest): ScriptedTurn {
  const answered = messages.filter((message) => message.role === 'assistant').length
  const turn = turns[answered] ?? turns.at(-1)
  if (!turn) throw new Error('the script has no turns')
  return turn
}

function refuse(response: ServerResponse, status: number, reason: string): void {
  response.writeHead(status, { 'content-type': 'application/json' })
  response.end(JSON.stringify({ error: { message: `Scripted server: ${reason}` } }))
}
