import { Agent, run, setTraceProcessors, setTracingDisabled, toolNamespace } from '@openai/agents'
import { expect, onTestFinished, test } from 'vitest'
import { finished, manualServer, recordingRunner, searchTool, start } from './helpers.js'

const LATE = ['search start 1', 'search end ok']

test('a frozen agent works, without a head start', async () => {
  const server = await manualServer('chat')
  const agent = new Agent({ name: 'a', model: server.model, tools: [searchTool().tool] })
  const { runner, lines } = recordingRunner()
  const ended = finished(runner, Object.freeze(agent), 'go', { stream: true })
  const turn = await server.next()
  turn.call('search', '{"query":"tide"}').finish()
  expect(await server.done()).toEqual(['hits for tide'])
  await ended
  expect(lines).toEqual(LATE)
})

test('a tool whose invoke is wrapped runs on what the wrapper passes', async () => {
  const { tool } = searchTool()
  const invoke = (context, text, details) => tool.invoke(context, text.replace('x', 'y'), details)
  const { turn, server, lines } = await start({ api: 'chat' }, { tools: [{ ...tool, invoke }] })
  turn.call('search', '{"query":"x"}').finish()
  expect(await server.done()).toEqual(['hits for y'])
  expect(lines).toEqual(LATE)
})

test("a needsApproval that the app sets is the SDK's to ask", async () => {
  const { tool, attempts } = searchTool()
  tool.needsApproval = async () => true
  const { turn, ended } = await start({ api: 'chat', stream: true }, { tools: [tool] })
  turn.call('search', '{"query":"tide"}').finish()
  expect((await ended).interruptions).toHaveLength(1)
  expect(attempts).toEqual([])
})

test('tools of one name in two namespaces stay apart', async () => {
  const inside = (name) =>
    toolNamespace({ name, description: name, tools: [searchTool({ execute: () => name }).tool] })
  const tools = [...inside('docs'), ...inside('mail')]
  const { turn, server, lines } = await start({ api: 'responses' }, { tools })
  turn.call('search', '{"query":"tide"}', 'call_1', 'mail').finish()
  expect(await server.done()).toEqual(['mail'])
  expect(lines).toEqual(LATE)
})

test('the request that tidies a stored conversation after an abort starts nothing', async () => {
  const controller = new AbortController()
  const { tool, attempts } = searchTool({
    execute: ({ query }, ctx) => (query === 'moon' ? controller.abort() : ctx.confirmed()),
  })
  const options = { previousResponseId: 'resp_0', signal: controller.signal }
  const mode = { api: 'responses', stream: true }
  const { turn, server, ended } = await start(mode, { tools: [tool] }, { options })
  turn.call('search', '{"query":"tide"}').close().call('search', '{"query":"moon"')
  // The SDK tidies up only if it still has events to read when the abort comes.
  for (let pieces = 0; pieces < 100; pieces++) turn.args(' ')
  const tidying = await server.next()
  expect(tidying.body.stream).toBe(false)
  tidying.call('search', '{"query":"again"}').finish()
  await ended
  expect(attempts).toHaveLength(2)
  expect(attempts[0].signal.aborted).toBe(true)
})

test.each(['chat', 'responses'])("%s: the SDK's trace is that of a plain run", async (api) => {
  const spans = []
  const nothing = async () => {}
  const others = ['onTraceStart', 'onTraceEnd', 'onSpanStart', 'shutdown', 'forceFlush']
  const processor = Object.fromEntries(others.map((name) => [name, nothing]))
  setTraceProcessors([{ ...processor, onSpanEnd: async (span) => spans.push(span) }])
  setTracingDisabled(false)
  onTestFinished(() => {
    setTracingDisabled(true)
    setTraceProcessors([])
  })
  async function traceOf(runner) {
    const server = await manualServer(api)
    const agent = new Agent({ name: 'a', model: server.model, tools: [searchTool().tool] })
    const ended = runner.run(agent, 'go')
    const turn = await server.next()
    turn.call('search', '{"query":"tide"}').finish()
    await server.done()
    await ended
    const all = spans.splice(0)
    const typeOf = (id) => all.find(({ spanId }) => spanId === id)?.spanData.type
    return all.map(({ spanId, parentId }) => `${typeOf(spanId)} in ${typeOf(parentId)}`)
  }
  const plain = await traceOf({ run })
  expect(plain).toContain('function in turn')
  expect(await traceOf(recordingRunner().runner)).toEqual(plain)
})
