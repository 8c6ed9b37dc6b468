import OpenAI from 'openai'
import { serve, sse } from '../../../conformance/src/server.js'
import { modelTool, readTurn } from '../../../conformance/src/turn.js'
import { openaiChat, openaiResponses } from '../src/index.js'

export * from '../../../conformance/src/scripts.js'
export * from '../../../conformance/src/server.js'
export * from '../../../conformance/src/turn.js'

export const tools = [modelTool('tides', 'port'), modelTool('wind', 'port'), modelTool('ports')]

/** Streams scripted events through the official client, and returns the turn and the request. */
const through =
  (adapter) =>
  async (events, request = {}, settings = {}) => {
    const server = await serve(sse(...events.flat()))
    const client = new OpenAI({ apiKey: 'none', baseURL: server.url, maxRetries: 0 })
    const model = adapter({ client, provider: 'openai', model: 'test-model', ...settings })
    return { ...(await readTurn(model, { tools, ...request })), body: server.bodies[0], model }
  }

export const chatTurn = through(openaiChat)
export const responsesTurn = through(openaiResponses)
