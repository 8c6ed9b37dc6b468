import { Agent } from '@openai/agents'
import { describe, expect, test, vi } from 'vitest'
import { z } from 'zod'
import { manualServer, MODES, ownTool, searchTool, start, until } from './helpers.js'

describe.each(MODES)('$api, stream: $stream', (mode) => {
  test('stop_on_first_tool gives the result as the final output', async () => {
    const search = searchTool()
    const run = await start(mode, { tools: [search.tool], toolUseBehavior: 'stop_on_first_tool' })
    run.turn.call('search', '{"query":"a"')
    await until(() => search.attempts.length)
    run.turn.args('}').finish()
    expect((await run.ended).finalOutput).toBe('hits for a')
  })

  test('a deferred tool is offered like any other', async () => {
    const run = await start(mode, { tools: [searchTool({ defer: true }).tool] })
    run.turn.call('search', '{"query":"a"}').finish()
    expect(await run.server.done()).toEqual(['hits for a'])
  })

  test('structured output and usage are those of a plain run', async () => {
    const search = searchTool({ execute: () => ({ hits: 1 }) })
    const run = await start(mode, { tools: [search.tool], outputType: z.object({ n: z.number() }) })
    run.turn.call('search', '{"query":"a"}').finish()
    expect(await run.server.done('{"n":1}')).toEqual(['{"hits":1}'])
    const result = await run.ended
    expect(result.finalOutput).toEqual({ n: 1 })
    expect(result.state.usage).toMatchObject({
      requests: 2,
      inputTokens: 14,
      outputTokens: 6,
      totalTokens: 20,
    })
  })

  test('a clone made during a run has the plain model', async () => {
    const search = searchTool()
    const run = await start(mode, { tools: [search.tool] })
    expect(run.agent.clone({}).model).toBe(run.server.model)
    run.turn.say('Hi')
    await run.ended
  })

  test('callModelInputFilter keeps the head start', async () => {
    const search = searchTool()
    const callModelInputFilter = ({ modelData }) => ({ ...modelData, instructions: 'x' })
    const run = await start(mode, { tools: [search.tool] }, { options: { callModelInputFilter } })
    run.turn.call('search', '{"query":"a"')
    await until(() => search.attempts.length)
    run.turn.args('}').finish()
    expect(await run.server.done()).toEqual(['hits for a'])
    expect(search.attempts).toHaveLength(1)
  })

  test('a call beside a handoff runs once', async () => {
    const search = searchTool()
    const server = await manualServer(mode.api)
    const other = new Agent({ name: 'other', model: server.model })
    const run = await start(mode, { tools: [search.tool], handoffs: [other] })
    run.turn
      .call('search', '{"query":"a"}')
      .call('transfer_to_other', '{}')
      .call('search', '{"query":"b"}')
      .finish()
    expect(await server.done()).toEqual(expect.arrayContaining(['hits for a', 'hits for b']))
    await run.ended
    expect(search.attempts).toHaveLength(2)
  })

  test("an unknown tool's failure confirms no call beside it", async () => {
    const commit = vi.fn()
    const search = searchTool({ execute: (_, ctx) => ctx.confirmed().then(commit) })
    const run = await start(mode, { tools: [search.tool] })
    run.turn.call('search', '{"query":"a"}')
    await until(() => search.attempts.length)
    run.turn.call('nope', '{}').finish()
    expect(await run.ended).toBeInstanceOf(Error)
    await until(() => search.attempts[0].signal.aborted)
    expect(commit).not.toHaveBeenCalled()
  })

  test("a fatal error of the app's tool stops the Forerun call beside it", async () => {
    const search = searchTool({ execute: () => new Promise(() => {}) })
    const mine = ownTool(
      () => {
        throw new Error('boom')
      },
      { errorFunction: null },
    )
    const run = await start(mode, { tools: [search.tool, mine] })
    run.turn.call('search', '{"query":"a"}').call('mine', '{}').finish()
    expect(String(await run.ended)).toMatch(/boom/)
    await until(() => search.attempts[0].signal.aborted)
  })

  test('maxResultLength cuts a result', async () => {
    const search = searchTool({ execute: () => 'x'.repeat(999) })
    const run = await start(mode, { tools: [search.tool] }, { config: { maxResultLength: 200 } })
    run.turn.call('search', '{"query":"a"}').finish()
    expect(await run.server.done()).toEqual([expect.stringContaining('cut here')])
  })

  test('a union at the root is sent in a form that the server takes', async () => {
    const schema = z.union([z.object({ query: z.string() }), z.object({ id: z.number() })])
    const search = searchTool({ early: false, schema })
    const run = await start(mode, { tools: [search.tool] })
    run.turn.call('search', '{"query":"a"}').call('search', '{}').finish()
    expect((await run.server.done())[0]).toBe('hits for a')
    expect(search.attempts).toHaveLength(1)
  })
})
