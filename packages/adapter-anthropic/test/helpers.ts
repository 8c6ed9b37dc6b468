import Anthropic from '@anthropic-ai/sdk'
import { serve, sse } from '../../../conformance/src/server.js'
import { modelTool, readTurn } from '../../../conformance/src/turn.js'
import { anthropicMessages } from '../src/index.js'

export { messages as m } from '../../../conformance/src/scripts.js'

export const tides = modelTool('tides', 'port')

/** Streams scripted responses through the official client, and returns the turn and the requests. */
export async function turnOf(replies, request = {}, settings = {}) {
  const server = await serve(...replies.map((events) => sse(...events.flat())))
  const client = new Anthropic({ apiKey: 'none', baseURL: server.url, maxRetries: 0 })
  const model = anthropicMessages({
    client,
    provider: 'anthropic',
    model: 'test-model',
    ...settings,
  })
  return {
    ...(await readTurn(model, { tools: [tides], ...request })),
    bodies: server.bodies,
    model,
  }
}
