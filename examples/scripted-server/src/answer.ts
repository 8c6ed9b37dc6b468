import { once } from 'node:events'
import type { ServerResponse } from 'node:http'
import { setTimeout as sleep } from 'node:timers/promises'
import { toDeltas, type WireCall } from './deltas.js'
import type { ChatRequest, Script, ScriptedTurn } from './types.js'

interface Answer {
  body: ChatRequest
  turn: ScriptedTurn
  pace: Required<Omit<Script, 'turns'>>
  /** The request's number on this server, which makes its ids unique. */
  serial: number
  /** Aborts when the client leaves. */
  signal: AbortSignal
}

/** Writes one turn at the script's pace: as a stream if the request asks for one, else whole. */
export async function answer(
  response: ServerResponse,
  { body, turn, pace, serial, signal }: Answer,
): Promise<void> {
  const startedAt = performance.now()
  // Deadlines are absolute, so that late timers do not add up over a stream.
  async function waitForToken(count: number): Promise<void> {
    const wait = startedAt + (count * 1000) / pace.tokensPerSecond - performance.now()
    if (wait > 0) await sleep(wait, undefined, { signal })
  }

  const calls = (turn.toolCalls ?? []).map((call, index): WireCall => ({
    id: call.id ?? `call_${serial}_${index}`,
    type: 'function',
    function: { name: call.name, arguments: call.arguments },
  }))
  const deltas = [...toDeltas(turn.text ?? '', calls, pace)]
  const total = deltas.at(-1)?.tokens ?? 0
  const finish_reason = turn.finishReason ?? (calls.length > 0 ? 'tool_calls' : 'stop')
  const usage = { prompt_tokens: 1, completion_tokens: total, total_tokens: total + 1 }
  const head = { id: `chatcmpl-scripted-${serial}`, created: 1, model: body.model ?? 'scripted' }

  if (!body.stream) {
    await waitForToken(total)
    const tool_calls = calls.length > 0 ? calls : undefined
    const message = { role: 'assistant', content: turn.text ?? null, tool_calls }
    const choices = [{ index: 0, message, finish_reason }]
    response.writeHead(200, { 'content-type': 'application/json' })
    response.end(JSON.stringify({ ...head, object: 'chat.completion', choices, usage }))
    return
  }

  async function send(fields: object): Promise<void> {
    const chunk = JSON.stringify({ ...head, object: 'chat.completion.chunk', ...fields })
    if (!response.write(`data: ${chunk}\n\n`)) await once(response, 'drain', { signal })
  }
  response.writeHead(200, { 'content-type': 'text/event-stream', 'cache-control': 'no-cache' })
  for (const { delta, tokens } of deltas) {
    await waitForToken(tokens)
    await send({ choices: [{ index: 0, delta, finish_reason: null }] })
  }
  await send({ choices: [{ index: 0, delta: {}, finish_reason }] })
  if (body.stream_options?.include_usage) await send({ choices: [], usage })
  response.end('data: [DONE]\n\n')
}
