import { isToolProgress } from '@forerun/ai-sdk'
import { convertToModelMessages, readUIMessageStream, toUIMessageStream } from 'ai'
import { describe, expect, it, vi } from 'vitest'
import { gate, searchTool, start, until } from './helpers.js'

const shown = (parts) =>
  parts
    .filter((part) => part.preliminary && isToolProgress(part.output))
    .map(({ output }) => output.data)

describe('progress', () => {
  it('reaches hooks while the arguments stream, and the stream once confirmed', async () => {
    const release = gate()
    const search = searchTool({
      async *execute(_, ctx) {
        yield 'early'
        await ctx.confirmed()
        void ctx.sendProgress('late')
        await release.opened
        return 'result'
      },
    })
    const run = await start([search.tool])
    run.turn.call('search', '{"query":"a"')
    await until(() => run.lines.includes('search progress early'))
    run.turn.args('}').finish()
    await until(() => shown(run.parts).length === 2)
    release.open()

    expect(await run.server.done()).toEqual(['result'])
    expect(shown(run.parts)).toEqual(['early', 'late'])
    expect(run.lines).toEqual([
      'search start 1 early',
      'search progress early',
      'search progress late',
      'search end ok',
    ])
    expect(JSON.stringify(await run.result.responseMessages)).not.toContain('progress')
  })

  it('of a discarded attempt is not shown', async () => {
    const execute = ({ limit }, ctx) => ctx.sendProgress(`limit ${limit}`)
    const run = await start([searchTool({ execute }).tool])
    run.turn.call('search', '{"query":"a"')
    await until(() => run.lines.includes('search progress limit undefined'))
    run.turn.args(',"limit":5}').finish()
    await run.server.done()
    expect(shown(run.parts)).toEqual(['limit 5'])
  })

  it('reaches the messages of useChat, and never goes back to the model from there', async () => {
    const release = gate()
    const execute = (_, ctx) => ctx.sendProgress({ found: 3 }).then(() => release.opened)
    const run = await start([searchTool({ execute }).tool])
    run.turn.call('search', '{"query":"a"}').finish()

    let message
    const stream = toUIMessageStream({ stream: run.result.stream })
    for await (message of readUIMessageStream({ stream })) if (message.parts[1]?.output) break
    expect(message.parts[1]).toMatchObject({
      type: 'dynamic-tool',
      toolName: 'search',
      preliminary: true,
      output: { type: 'tool-progress', data: { found: 3 } },
    })
    const history = await convertToModelMessages([message], { tools: run.wrapped.tools })
    expect(history[1].content[0].output).toEqual({
      type: 'error-text',
      value: expect.stringContaining('stopped before it finished'),
    })
    release.open()
    await run.server.done()
  })
})

describe('a hook', () => {
  it('that throws goes to onHookError', async () => {
    const fail = () => Promise.reject(new Error('observer'))
    const hooks = { onToolField: fail, onToolStart: fail, onToolProgress: fail, onToolEnd: fail }
    const onHookError = vi.fn()
    const execute = (_, ctx) => ctx.sendProgress(1).then(() => 'result')
    const run = await start([searchTool({ execute }).tool], {}, { hooks, onHookError })
    run.turn.call('search', '{"query":"a"}').finish()
    expect(await run.server.done()).toEqual(['result'])
    expect(onHookError.mock.calls.map(([, { hook }]) => hook)).toEqual(Object.keys(hooks))
  })

  it("that is slow does not hold up the model's stream", async () => {
    const release = gate()
    const search = searchTool()
    const run = await start([search.tool], {}, { hooks: { onToolField: () => release.opened } })
    run.turn.call('search', '{"query":"a"}').call('search', '{"query":"b"}').text('more')
    await until(() => run.parts.some(({ text }) => text === 'more'))
    expect(search.attempts).toHaveLength(2)
    release.open()
    run.turn.finish()
    expect(await run.server.done()).toEqual(['hits for a', 'hits for b'])
  })
})
