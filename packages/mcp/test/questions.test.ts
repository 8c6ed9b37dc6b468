import { mcpTools } from '@forerun/mcp'
import { inputRequired, McpServer } from '@modelcontextprotocol/server'
import { afterEach, describe, expect, test, vi } from 'vitest'
import { calling, runTurn } from './helpers.js'
import { connectTo, text } from './in-memory.js'

afterEach(() => vi.useRealTimers())

const QUESTIONS = {
  'elicitation/create': [
    inputRequired.elicit({ message: 'Sure?', requestedSchema: { type: 'object', properties: {} } }),
    { action: 'accept', content: {} },
  ],
  'sampling/createMessage': [
    inputRequired.createMessage({ messages: [], maxTokens: 1 }),
    { role: 'assistant', model: 'm', content: text('Yes.') },
  ],
}

describe.each(['legacy', 'modern'])('on the %s protocol', (era) => {
  /** The client takes five minutes over the server's question, and the server then does `next`. */
  async function ask(method, next) {
    const [question, answer] = QUESTIONS[method]
    const build = () => {
      const server = new McpServer({ name: 'test', version: '1.0.0' })
      server.registerTool('t', {}, ({ mcpReq }) =>
        mcpReq.inputResponses ? next() : inputRequired({ inputRequests: { question } }),
      )
      return server
    }
    const client = await connectTo(build, era, { elicitation: {}, sampling: {} })
    client.setRequestHandler(method, async () => {
      await vi.advanceTimersByTimeAsync(300_000)
      return answer
    })
    const tools = await mcpTools(client)
    vi.useFakeTimers({ toFake: ['setTimeout', 'clearTimeout'] })
    return (await runTurn(tools, calling('t', {}))).told[0].content
  }

  test.each(Object.keys(QUESTIONS))('the time at %s is not idle', async (method) => {
    expect(await ask(method, () => ({ content: [text('Done.')] }))).toBe('Done.')
  })

  test('silence after the answer is', async () => {
    const silence = () => new Promise(() => void vi.advanceTimersByTimeAsync(60_000))
    expect(await ask('elicitation/create', silence)).toContain('timed out after 60000 ms')
  })
})
