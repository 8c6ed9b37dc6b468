import { createOpenAI } from '@ai-sdk/openai'
import { fromAiSdk, withForerun } from '@forerun/ai-sdk'
import { refusalOf } from '@forerun/scripted-server'
import { streamText } from 'ai'
import { describe, expect, it, vi } from 'vitest'
import { z } from 'zod'
import { approvalOf, begin, major } from './bridge-support.js'
import { manualServer, searchTool, until } from './helpers.js'

describe('through the bridge', () => {
  it('a tool starts early once, and hooks get no secret in JSON', async () => {
    const search = searchTool({ execute: (_, ctx) => ctx.sendProgress(1).then(() => 'hits') })
    const run = await begin([search.tool], {}, { context: { key: 'secret' } })
    run.turn.call('search', '{"query":"a"')
    await until(() => search.attempts.length === 1)
    run.turn.args('}').finish()
    expect(await run.server.done()).toEqual(['hits'])
    expect(run.lines).toEqual(['search start 1 early', 'search progress 1', 'search end ok'])
    expect(JSON.stringify(run.events)).not.toMatch(/secret|properties/)
  })

  it.each([
    ['background', { background: true }, '', 'hits for a'],
    ['defer, without effect,', { defer: true }, '', 'hits for a'],
    ['coercion', { execute: ({ limit }) => typeof limit }, ',"limit":"3"', 'number'],
    ['ctx.reject', { execute: (_, ctx) => ctx.reject('No index.') }, '', 'No index.'],
    ['maxResultLength', { execute: () => 'x'.repeat(999) }, '', 'cut here'],
    ['a failure of the schema', {}, ',"limit":"x"', 'limit'],
  ])('%s works', async (_, definition, rest, text) => {
    const run = await begin([searchTool(definition).tool], {}, { maxResultLength: 200 })
    run.turn.call('search', '{"query":"a"').args(`${rest}}`).finish()
    expect(await run.server.done()).toEqual([expect.stringContaining(text)])
    expect(run.lines.filter((line) => line.includes('end'))).toHaveLength(1)
  })

  it('a stale early read is made again', async () => {
    let world = 'old'
    const search = searchTool({
      execute(_, ctx) {
        const seen = world
        ctx.revalidate(() => world === seen)
        return seen
      },
    })
    const run = await begin([search.tool])
    run.turn.call('search', '{"query":"a"')
    await until(() => search.attempts.length === 1)
    world = 'new'
    run.turn.args('}').finish()
    expect(await run.server.done()).toEqual(['new'])
  })

  it('early.when starts a call that needs approval, and confirmed() waits for it', async () => {
    const commit = vi.fn(() => 'done')
    const search = searchTool({
      early: { triggerFields: ['query'], when: () => true },
      needsApproval: true,
      execute: (_, ctx) => ctx.confirmed().then(commit),
    })
    const run = await begin([search.tool])
    run.turn.call('search', '{"query":"a"')
    await until(() => search.attempts.length === 1)
    run.turn.args('}').finish()
    const history = await run.ended
    expect([search.attempts[0].signal.aborted, commit.mock.calls]).toEqual([true, []])
    await run.send([...history, approvalOf(run.parts)])
    expect(await run.server.done()).toEqual(['done'])
  })

  it.each([{}, { toolApproval: { search: 'not-applicable' } }])(
    'nobody is asked about a call that its tool has rejected, with %j',
    async (options) => {
      const search = searchTool({
        early: { triggerFields: ['query'], when: () => true },
        needsApproval: true,
        execute: (_, ctx) => ctx.reject('No index.'),
      })
      const run = await begin([search.tool], options)
      run.turn.call('search', '{"query":"a"')
      await until(() => search.attempts.length === 1)
      run.turn.args('}').finish()
      expect(await run.server.done()).toEqual([expect.stringContaining('No index.')])
      expect(search.attempts).toHaveLength(1)
    },
  )

  it('nobody is asked about a call that its tool rejects just before the question', async () => {
    let isDue
    const due = new Promise((resolve) => (isDue = resolve))
    const search = searchTool({
      early: { triggerFields: ['query'], when: () => true },
      needsApproval: () => Boolean(setTimeout(isDue)),
      execute: (_, ctx) => due.then(() => ctx.reject('No index.')),
    })
    const run = await begin([search.tool])
    run.turn.call('search', '{"query":"a"')
    await until(() => search.attempts.length === 1)
    run.turn.args('}').finish()
    expect(await run.server.done()).toEqual([expect.stringContaining('No index.')])
    expect(run.parts.map(({ type }) => type)).not.toContain('tool-approval-request')
  })

  it('the model is shown the schema of a copied tool', async () => {
    const schema = z.object({ query: z.string(), lang: z.string() })
    const { turn } = await begin([{ ...searchTool().tool, schema }])
    expect(turn.body.tools[0].function.parameters.required).toEqual(['query', 'lang'])
  })

  it('a union at the root is sent as an object, and checked as it was written', async () => {
    const schema = z.union([z.object({ query: z.string() }), z.object({ id: z.number() })])
    const run = await begin([searchTool({ schema, early: false }).tool])
    expect(refusalOf('/v1/chat/completions', run.turn.body)).toBeUndefined()
    run.turn.call('search', '{"query":"a"}').call('search', '{}').finish()
    const results = await run.server.done()
    expect(results).toHaveLength(2)
    expect(results.filter((result) => result.includes('hits for'))).toEqual(['hits for a'])
  })

  it('a PDF in a result reaches the model as a file, and a text file as text', async () => {
    const pdf = { type: 'file', data: btoa('%PDF-1.7'), mediaType: 'application/pdf' }
    const csv = { type: 'file', data: btoa('x,y'), mediaType: 'text/csv' }
    const { tool } = searchTool({ toModelOutput: () => [pdf, csv] })
    const server = await manualServer()
    const model = createOpenAI(server.settings).responses('scripted')
    const options = { model, prompt: 'go', stopWhen: () => false, onError() {} }
    const ended = streamText(withForerun(options, { tools: [tool] })).consumeStream()
    const item = { type: 'function_call', id: 'fc', call_id: 'a', name: 'search', arguments: '' }
    const whole = { ...item, arguments: '{"query":"a"}', status: 'completed' }
    const first = await server.next()
    first.send(
      { type: 'response.output_item.added', output_index: 0, item },
      { type: 'response.output_item.done', output_index: 0, item: whole },
      { type: 'response.completed', response: { usage: { input_tokens: 1, output_tokens: 1 } } },
    )
    first.response.end()
    const second = await server.next()
    second.refuse(400, 'Enough.')
    await ended
    expect(second.body.input.at(-1).output).toMatchObject([
      { type: 'input_file', file_data: `data:application/pdf;base64,${pdf.data}` },
      { type: 'input_text', text: expect.stringContaining('x,y') },
    ])
  })

  it.runIf(major === 6)('fromAiSdk names the major that it needs', () => {
    expect(() => fromAiSdk('model')).toThrow(/needs version 7 .* version 6 is installed/)
  })
})
