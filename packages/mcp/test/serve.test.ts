import { once } from 'node:events'
import { setImmediate as tick } from 'node:timers/promises'
import { mcpTools, serveTools } from '@forerun/mcp'
import { defineTool } from '@forerun/tool-context'
import { McpServer as OldServer } from '@modelcontextprotocol/sdk/server/mcp.js'
import { McpServer, Server } from '@modelcontextprotocol/server'
import { describe, expect, test, vi } from 'vitest'
import { z } from 'zod'
import { calling, runTurn } from './helpers.js'
import { connectTo, text } from './in-memory.js'

const info = { name: 'test', version: '1.0.0' }
const toolOf = (definition) =>
  defineTool({ name: 't', schema: z.object({ n: z.number().default(1) }), ...definition })

describe.each(['legacy', 'modern'])('on the %s protocol', (era) => {
  async function serve(tools, { onQuestion, ...options } = {}) {
    const build = () => {
      const server = new McpServer(info)
      serveTools(server, tools, options)
      return server
    }
    const client = await connectTo(build, era, onQuestion && { elicitation: {} })
    if (onQuestion)
      client.setRequestHandler('elicitation/create', ({ params }) => onQuestion(params))
    const call = (args, options, name = 't') => client.callTool({ name, arguments: args }, options)
    return { client, call }
  }
  const failure = (words) => ({ isError: true, content: [text(expect.stringContaining(words))] })

  test('lists each tool with its schema and hints', async () => {
    const tool = toolOf({ description: 'Counts.', execute() {} })
    const annotations = { readOnlyHint: true }
    const { client } = await serve([tool], { annotations: { t: annotations } })
    expect((await client.listTools()).tools).toMatchObject([
      { name: 't', description: 'Counts.', inputSchema: tool.jsonSchema, annotations },
    ])
  })

  test('validates once, as for a model, and gives failures as error results', async () => {
    const schema = z.object({ n: z.number().transform((n) => n * 2) })
    const execute = ({ n }) => (n ? { n } : Promise.reject(new Error('Nothing to count.')))
    const { call } = await serve([toolOf({ schema, execute })])
    expect((await call({ n: '2' })).content).toEqual([text('{"n":4}')])
    expect(await call({ n: 'x' })).toMatchObject(failure('do not fit the schema'))
    expect(await call({ n: 0 })).toMatchObject(failure('Nothing to count.'))
  })

  test.each([
    [
      ['a', { step: 2 }],
      [
        { progress: 1, message: 'a' },
        { progress: 2, message: '{"step":2}' },
      ],
    ],
    [
      [{ progress: 0, total: 9, message: 'a' }, 'b', { progress: 5 }],
      [
        { progress: 0, total: 9, message: 'a' },
        { progress: 1e-6, total: 9, message: 'b' },
        { progress: 5, total: 9 },
      ],
    ],
  ])('sends %j as progress that rises', async (updates, expected) => {
    const { call } = await serve([
      toolOf({
        *execute() {
          yield* updates
        },
      }),
    ])
    const seen = []
    await call({}, { onprogress: (update) => seen.push(update) })
    expect(seen).toMatchObject(expected)
    expect((await call({})).isError).toBeUndefined()
  })

  test('a cancellation and a timeout abort the tool', async () => {
    const stopped = []
    async function execute(_, { signal, sendProgress, resultSoFar }) {
      resultSoFar(() => 'Half.')
      void sendProgress('Working')
      await once(signal, 'abort')
      stopped.push(signal.reason.code)
    }
    const { call } = await serve([
      toolOf({ execute }),
      toolOf({ name: 'slow', execute, timeoutMs: 1 }),
    ])
    const stop = new AbortController()
    const options = { signal: stop.signal, onprogress: () => stop.abort('Enough.') }
    await expect(call({}, options)).rejects.toThrow('Enough.')
    await vi.waitUntil(() => stopped.length > 0)
    expect(await call({}, {}, 'slow')).toMatchObject(failure('Half.'))
    expect(stopped).toEqual(['aborted', 'tool_timeout'])
  })

  test('only what toModelOutput gives goes out, with its images and files', async () => {
    const parts = [
      text('Here.'),
      { type: 'image', data: 'AAAA', mediaType: 'image/png' },
      { type: 'file', data: btoa('%PDF-'), mediaType: 'application/pdf', filename: 'på #1.pdf' },
    ]
    const urls = ['data:image/png;base64,AAAA', 'https://example.com/a.png']
    const toModelOutput = () => [...parts, ...urls.map((url) => ({ type: 'image', url }))]
    const { client, call } = await serve([toolOf({ execute: () => 'secret', toModelOutput })])
    expect(JSON.stringify(await call({}))).not.toContain('secret')
    const { told } = await runTurn(await mcpTools(client), calling('t', {}))
    expect(told[0].content).toEqual([...parts, parts[1], text(expect.stringContaining(urls[1]))])
  })

  test.each([
    ['app', 'app'],
    [async ({ mcpReq }) => mcpReq.method, 'tools/call'],
  ])('the context is a value, or is made from the request: %#', async (context, expected) => {
    const { call } = await serve([toolOf({ execute: (_, ctx) => ctx.context })], { context })
    expect((await call({})).content).toEqual([text(expected)])
  })

  test('sequential calls never overlap, also from two clients, and others do not wait', async () => {
    const log = []
    let release
    const gate = new Promise((resolve) => (release = resolve))
    const write = (name) =>
      toolOf({
        name,
        sequential: true,
        execute: async () => [log.push(name), await gate, log.push('end')],
      })
    const tools = [write('a'), write('b'), toolOf({ execute: () => log.push('read') })]
    const [one, two] = [await serve(tools), await serve(tools)]
    const first = one.call({}, {}, 'a')
    await vi.waitUntil(() => log.length > 0)
    const stop = new AbortController()
    const cancelled = one.call({}, { signal: stop.signal }, 'a').catch(() => {})
    const second = two.call({}, {}, 'b')
    await two.call({})
    stop.abort()
    await Promise.all([cancelled, one.call({}), tick()])
    release()
    await Promise.all([first, second])
    expect(log).toEqual(['a', 'read', 'read', 'end', 'b', 'end'])
  })

  describe('approval', () => {
    const answering = (action) =>
      vi.fn(() => ({ action, ...(action === 'accept' && { content: {} }) }))
    async function pay(definition, onQuestion, args = { n: 500 }) {
      const paid = []
      const needsApproval = ({ n }) => n > 100
      const tool = toolOf({ needsApproval, execute: ({ n }) => paid.push(n), ...definition })
      const { call } = await serve([tool], { onQuestion })
      return { result: await call(args), paid }
    }

    test('is asked only for a call that needs it, with the validated arguments', async () => {
      const onQuestion = answering('accept')
      expect((await pay({}, onQuestion, { n: 5 })).paid).toEqual([5])
      expect((await pay({}, onQuestion, { n: '500' })).paid).toEqual([500])
      expect(onQuestion.mock.calls).toMatchObject([
        [{ message: expect.stringContaining('"n": 500') }],
      ])
    })

    test.each(['decline', 'cancel'])(
      '%s denies, even if the tool has stopped asking',
      async (action) => {
        const needsApproval = vi.fn().mockReturnValueOnce(true)
        expect(await pay({ needsApproval }, answering(action))).toMatchObject({
          result: failure('denied'),
          paid: [],
        })
      },
    )

    test('is refused for a client that cannot ask', async () => {
      expect(await pay({})).toMatchObject({ result: failure('cannot ask its user'), paid: [] })
    })

    test('is asked again if validation then gives something else, but not for ever', async () => {
      const prices = []
      const schema = z.object({}).transform(() => ({ n: prices.shift() }))
      const onQuestion = answering('accept')
      prices.push(500, 5000, 5000)
      expect((await pay({ schema }, onQuestion, {})).paid).toEqual([5000])
      expect(onQuestion.mock.calls[1][0].message).toContain('5000')
      prices.push(501, 502, 503)
      expect(await pay({ schema }, onQuestion, {})).toMatchObject({
        result: failure('differ each time'),
        paid: [],
      })
    })

    test('is judged after the sequential calls before it, and holds none up', async () => {
      let total = 0
      const tool = toolOf({
        sequential: true,
        needsApproval: ({ n }) => total + n > 100,
        execute: async ({ n }) => (await tick(), (total += n)),
      })
      const onQuestion = async () => (await call({ n: 1 }), { action: 'decline' })
      const { call } = await serve([tool], { onQuestion })
      await Promise.all([call({ n: 90 }), call({ n: 90 })])
      expect(total).toBe(91)
    })
  })
})

test.each([
  [new OldServer(info), {}, 'McpServer of @modelcontextprotocol/server 2'],
  [new Server(info), {}, 'McpServer of @modelcontextprotocol/server 2'],
  [new McpServer(info), { annotations: { u: {} } }, 'annotations names "u"'],
])('a mistake is refused by name: %#', (server, options, message) => {
  expect(() => serveTools(server, [toolOf({ execute() {} })], options)).toThrow(message)
})
