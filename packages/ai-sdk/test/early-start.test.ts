import { createOpenAI } from '@ai-sdk/openai'
import { withForerun } from '@forerun/ai-sdk'
import { generateText, isStepCount, tool, ToolLoopAgent } from 'ai'
import { startScriptedServer } from '@forerun/scripted-server'
import { describe, expect, it, onTestFinished, vi } from 'vitest'
import { z } from 'zod'
import { gate, manualServer, read, recorder, searchTool, start, until } from './helpers.js'

const own = (execute) => tool({ inputSchema: z.object({}), execute })

describe('withForerun', () => {
  it('starts a tool on its trigger field, beside a tool of the app', async () => {
    const search = searchTool()
    const run = await start([search.tool], { tools: { clock: own(() => 'noon') } }, { context: 7 })
    run.turn.call('search', '{"query":"tides"')
    await until(() => search.attempts.length === 1)
    run.turn.args(',"limit":5}').call('clock', '{}').finish()

    expect(await run.server.done()).toEqual(['hits for tides', 'noon'])
    expect(await run.result.text).toBe('Done.')
    expect(run.lines).toEqual(['search start 1 early', 'search end ok'])
    expect(run.events[1]).toMatchObject({ callId: 'call_0', context: 7, result: 'hits for tides' })
    expect(run.events[1].headStartMs).toBeGreaterThan(0)
    expect(search.attempts).toMatchObject([
      { context: 7, messages: [{ role: 'user', content: 'go' }] },
    ])
    expect(run.turn.body.tools[1].function.parameters).toEqual(search.tool.jsonSchema)
  })

  it('starts a tool with early: true at its own end, and reports fields', async () => {
    const search = searchTool({ early: true })
    const onToolField = vi.fn()
    const run = await start([search.tool], {}, { hooks: { onToolField } })
    run.turn.call('search', '{"query":"a"')
    await until(() => onToolField.mock.calls.length === 1)
    expect(onToolField.mock.calls[0][0]).toMatchObject({ field: 'query', value: 'a' })
    expect(search.attempts).toHaveLength(0)
    run.turn.args('}').call('search', '{"query":"b')
    await until(() => search.attempts.length === 1)
    run.turn.args('"}').finish()
    expect(await run.server.done()).toEqual(['hits for a', 'hits for b'])
  })

  it('runs a tool again if it read a field before it came', async () => {
    const search = searchTool({ execute: ({ query, limit }) => `${query}:${limit ?? 20}` })
    const run = await start([search.tool])
    run.turn.call('search', '{"query":"a"')
    await until(() => search.attempts.length === 1)
    run.turn.args(',"limit":5}').finish()
    expect(await run.server.done()).toEqual(['a:5'])
    expect(run.lines).toEqual([
      'search start 1 early',
      'search discard 1',
      'search start 2 early',
      'search end ok',
    ])
  })

  it('confirms only when the turn has ended', async () => {
    const committed = vi.fn()
    const search = searchTool({ execute: (_, ctx) => ctx.confirmed().then(committed) })
    const run = await start([search.tool])
    run.turn.call('search', '{"query":"a"}')
    await run.passed('}')
    expect([search.attempts.length, committed.mock.calls]).toEqual([1, []])
    run.turn.finish()
    expect(await run.server.done()).toEqual(['(no output)'])
    expect(committed.mock.calls).toEqual([[{ query: 'a' }]])
  })

  it.each([
    ['a tool without early', { early: undefined }, {}, {}],
    ['early: false', {}, {}, { early: false }],
    ['a refined input', {}, { experimental_refineToolInput: { search: (input) => input } }, {}],
    ['a toolApproval function', {}, { toolApproval: () => 'approved' }, {}],
    ['a toolApproval function for the tool', {}, { toolApproval: { search: () => undefined } }, {}],
    ['needsApproval as a function', { needsApproval: () => false }, {}, {}],
  ])('waits with %s', async (_, definition, options, forerun) => {
    const search = searchTool(definition)
    const run = await start([search.tool], options, forerun)
    run.turn.call('search', '{"query":"a"}')
    await run.passed('}')
    expect(search.attempts).toHaveLength(0)
    run.turn.finish()
    expect(await run.server.done()).toEqual(['hits for a'])
    expect(run.lines).toEqual(['search start 1', 'search end ok'])
  })

  it.each(['write', 'slow', 'made_up'])('starts nothing early behind %s', async (name) => {
    const search = searchTool()
    const slow = searchTool({ name: 'slow', early: false })
    const run = await start([search.tool, slow.tool], { tools: { write: own(() => 'ok') } })
    run.turn.call('search', '{"query":"a"}').call(name, '{"query":"b"}')
    run.turn.call('search', '{"query":"c"}')
    await run.passed('"c"')
    expect(search.attempts).toHaveLength(1)
    run.turn.finish()
    expect(await run.server.done()).toEqual(['hits for a', expect.any(String), 'hits for c'])
  })

  it('starts no more early than toolCallConcurrency allows', async () => {
    const search = searchTool()
    const run = await start([search.tool], { toolCallConcurrency: 2 })
    for (const query of 'abc') run.turn.call('search', `{"query":"${query}"}`)
    await run.passed('"c"')
    expect(search.attempts).toHaveLength(2)
    run.turn.finish()
    expect(await run.server.done()).toHaveLength(3)
  })

  it("runs a sequential tool alone, also beside the app's tools", async () => {
    const log = []
    const release = gate()
    const work = (name) => async () => {
      log.push(`${name} starts`)
      await release.opened
      log.push(`${name} ends`)
    }
    const search = searchTool({ execute: work('search') })
    const write = searchTool({ name: 'write', sequential: true, execute: work('write') })
    const run = await start([search.tool, write.tool], { tools: { app: own(work('app')) } })
    run.turn.call('search', '{"query":"a"}').call('write', '{"query":"b"}').call('app', '{}')
    run.turn.finish()
    await until(() => run.parts.filter(({ type }) => type === 'tool-call').length === 3)
    release.open()
    await run.server.done()
    expect(log).toEqual(['search', 'write', 'app'].flatMap((n) => [`${n} starts`, `${n} ends`]))
  })

  it.each([
    ['activeTools', { activeTools: ['clock'] }],
    ['prepareStep', { prepareStep: () => ({ activeTools: ['clock'] }) }],
    ['toolChoice', { toolChoice: 'none' }],
  ])('never runs a tool that %s left out', async (_, options) => {
    const search = searchTool()
    const tools = { clock: own(() => 'noon') }
    const run = await start([search.tool], { ...options, tools, stopWhen: isStepCount(1) })
    run.turn.call('search', '{"query":"a"}').finish()
    await run.ended
    expect(search.attempts).toHaveLength(0)
  })

  it("keeps what the app's prepareStep chooses, and its callbacks", async () => {
    const server = await manualServer()
    vi.stubGlobal('AI_SDK_DEFAULT_PROVIDER', { languageModel: createOpenAI(server.settings).chat })
    onTestFinished(() => vi.unstubAllGlobals())
    const search = searchTool()
    const callbacks = { onStart: vi.fn(), onStepStart: vi.fn(), onStepFinish: vi.fn() }
    const { hooks, events } = recorder()
    const messages = [{ role: 'user', content: 'trimmed' }]
    const app = {
      ...callbacks,
      model: server.model,
      prompt: 'go',
      tools: { who: own((_, { context }) => context.user) },
      prepareStep: () => ({ model: 'other', messages, toolsContext: { who: { user: 'Ada' } } }),
    }
    const { result } = read(withForerun(app, { tools: [search.tool], hooks }))
    const turn = await server.next()
    turn.call('search', '{"query":"a"')
    await until(() => search.attempts.length === 1)
    turn.args('}').call('who', '{}').finish()

    const outputs = (await result.toolResults).map(({ output }) => output)
    expect(outputs.sort()).toEqual(['Ada', 'hits for a'])
    expect(turn.body.model).toBe('other')
    expect(search.attempts[0].messages).toEqual(messages)
    for (const callback of Object.values(callbacks)) expect(callback).toHaveBeenCalledOnce()
    expect(events[0].runId).toBe(callbacks.onStart.mock.calls[0][0].callId)
  })

  it('keeps runs apart that share options and call ids', async () => {
    const server = await manualServer()
    const search = searchTool({ execute: async (_, ctx) => (await ctx.confirmed()).query })
    const { hooks, events } = recorder()
    const options = withForerun(
      { model: server.model, prompt: 'go' },
      { tools: [search.tool], hooks },
    )
    const runs = []
    for (const query of ['cut', 'a', 'b']) {
      runs.push({ ...read(options), turn: await server.next() })
      runs.at(-1).turn.call('search', `{"query":"${query}"}`, 'same')
      await until(() => search.attempts.length === runs.length)
    }
    runs[0].turn.finish('length')
    await runs[0].ended
    expect(search.attempts.map(({ signal }) => signal.aborted)).toEqual([true, false, false])
    for (const index of [2, 1]) {
      runs[index].turn.finish()
      expect(await runs[index].result.toolResults).toMatchObject([{ output: ' ab'[index] }])
    }
    expect(search.attempts).toHaveLength(3)
    expect(new Set(events.map(({ runId }) => runId)).size).toBe(3)
  })

  it('starts early in later steps too, with the history so far', async () => {
    const search = searchTool()
    const run = await start([search.tool])
    run.turn.call('search', '{"query":"a"}').finish()
    const second = await run.server.next()
    second.call('search', '{"query":"b"')
    await until(() => search.attempts.length === 2)
    second.args('}').finish()
    expect(await run.server.done()).toEqual(['hits for a', 'hits for b'])
    const call = { callId: 'call_0', toolName: 'search' }
    expect(search.attempts[1].messages.slice(1)).toEqual([
      { role: 'assistant', content: '', toolCalls: [{ ...call, args: { query: 'a' } }] },
      { role: 'tool', ...call, content: 'hits for a' },
    ])
  })

  it.each([
    ['generateText', (options) => generateText({ ...options, prompt: 'go' }), 'search start 1'],
    ['ToolLoopAgent', (o) => new ToolLoopAgent(o).stream({ prompt: 'go' }), 'search start 1 early'],
  ])('works in %s', async (_, call, first) => {
    const toolCalls = [{ name: 'search', arguments: '{"query":"a"}' }]
    const turns = [{ toolCalls }, { text: 'Done.' }]
    const server = await startScriptedServer({ turns, tokensPerSecond: Infinity })
    onTestFinished(server.close)
    const model = createOpenAI({ baseURL: server.baseURL, apiKey: 'unused' }).chat('scripted')
    const { hooks, lines } = recorder()
    const tools = [searchTool().tool]
    const result = await call(withForerun({ model, stopWhen: isStepCount(2) }, { tools, hooks }))
    expect(await result.text).toBe('Done.')
    expect(lines).toEqual([first, 'search end ok'])
  })

  it('refuses two tools with one name', async () => {
    const { model } = await manualServer()
    const { tool: search } = searchTool()
    const error = 'There are two tools named "search".'
    expect(() => withForerun({ model }, { tools: [search, search] })).toThrow(error)
    const tools = { search: own(() => '') }
    expect(() => withForerun({ model, tools }, { tools: [search] })).toThrow(error)
  })
})
