import { expect, test, vi } from 'vitest'
import { z } from 'zod'
import { run } from '@forerun/runner'
import { agentOf, delta, finish, never, resultsOf, settle, start, tool, whole } from './support.js'

const schema = z.object({ path: z.string(), content: z.string(), force: z.boolean().optional() })
const writer = (execute = (_, ctx) => ctx.reject('That path is read-only.')) =>
  tool('write', execute, { schema, early: { triggerFields: ['path'] } })
const opening = [start('write'), delta('write', '{"path":"/etc","content":"ab')]
const wholeTurn = (rest = '"}') => [...opening, settle, delta('write', rest), finish()]

test('the stream is cut, earlier calls run, and the model is told why', async () => {
  const onToolEnd = vi.fn()
  const read = tool('read', (_, ctx) => ctx.confirmed().then(() => 'read'), { early: true })
  const agent = agentOf([[...whole('read'), ...opening, never], 'ok'], [read, writer()])
  const result = await run(agent, 'go', { hooks: { onToolEnd } })
  expect(agent.model.requests[0].signal.aborted).toBe(true)
  expect(result.messages[1].toolCalls[1].args).toEqual({ path: '/etc' })
  expect(resultsOf(result)).toEqual(['read', 'The call was rejected: That path is read-only.'])
  expect(onToolEnd.mock.calls[0]).toMatchObject([{ status: 'error', error: { code: 'rejected' } }])
  expect([result.output, result.turns.map(({ cut }) => cut)]).toEqual(['ok', [true, undefined]])
})

test('a call that is still open behind it does not run on empty arguments', async () => {
  const execute = vi.fn()
  const late = writer(async (_, ctx) => ctx.reject(await ctx.field('content')))
  const turn = [...opening, start('other'), delta('write', '",'), never]
  const result = await run(agentOf([turn, 'ok'], [late, tool('other', execute)]), 'go')
  expect([resultsOf(result)[1], execute.mock.calls]).toEqual([expect.stringMatching(/cut/), []])
})

test('a tool may reject on the start of a text', async () => {
  const picky = writer(async (_, ctx) => {
    for await (const piece of ctx.text('content')) ctx.reject(`No line begins with ${piece}.`)
  })
  const result = await run(agentOf([[...opening, never], 'ok'], [picky]), 'go')
  expect(resultsOf(result)).toEqual([expect.stringContaining('begins with ab')])
})

test('a rejection counts even if the tool catches it', async () => {
  const careless = writer(async (_, ctx) => {
    await (async () => ctx.reject('No.'))().catch(() => undefined)
    return 'written'
  })
  const result = await run(agentOf([wholeTurn(), 'ok'], [careless]), 'go', { early: false })
  expect(resultsOf(result)).toEqual(['The call was rejected: No.'])
})

test('a thrown error never cuts', async () => {
  const thrower = writer(() => Promise.reject(new Error('no disk')))
  const result = await run(agentOf([wholeTurn(), 'ok'], [thrower]), 'go')
  expect([result.calls[0].args.content, result.turns[0].cut]).toEqual(['ab', undefined])
})

test('a rejection that rests on a field which has yet to come does not count', async () => {
  const strict = writer(({ force }, ctx) => (force ? 'forced' : ctx.reject('Use force.')))
  const result = await run(agentOf([wholeTurn('","force":true}'), 'ok'], [strict]), 'go')
  expect(resultsOf(result)).toEqual(['forced'])
})

test('after three cuts in a row, one turn is left to finish', async () => {
  const turns = [...Array.from({ length: 5 }, () => wholeTurn()), 'ok']
  const result = await run(agentOf(turns, [writer()]), 'go')
  expect(result.calls.map(({ args }) => 'content' in args)).toEqual([
    false,
    false,
    false,
    true,
    false,
  ])
  expect(new Set(resultsOf(result).map((text) => text.split('\n')[0])).size).toBe(1)
})
