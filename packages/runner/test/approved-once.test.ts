import { describe, expect, test, vi } from 'vitest'
import { z } from 'zod'
import { agentAsTool, resume, run, stateFromJournal } from '@forerun/runner'
import {
  agentOf,
  byTurn,
  calls,
  callWith,
  failure,
  gate,
  settle,
  store,
  throughJson,
  tool,
} from './support.js'

/** An agent that calls `pay`, by itself or through an inner agent, and the id of that call. */
function payer(where, options, args = {}) {
  const paid = []
  const pay = tool('pay', (given) => void paid.push(given), { needsApproval: true, ...options })
  const clerk = agentOf(byTurn(callWith('pay', args), 'ok'), [pay], { name: 'clerk' })
  if (where === 'the run') return { agent: clerk, paid, id: 'pay' }
  const ask = agentAsTool(clerk, { name: 'ask', background: where === 'the background' })
  const agent = agentOf(byTurn(callWith('ask', { input: 'x' }), 'ok'), [ask])
  return { agent, paid, id: 'ask/pay' }
}

describe.each(['the run', 'an inner agent', 'the background'])('a call in %s', (where) => {
  test('is put to the person again if its validated arguments have changed', async () => {
    let rate = 1
    const schema = z.object({ amount: z.number().transform((amount) => amount * rate) })
    const { agent, paid, id } = payer(where, { schema }, { amount: 5 })
    const approvals = { [id]: true }
    const first = await run(agent, 'go')
    rate = 1000
    const second = await resume(agent, throughJson(first.state), { approvals })
    expect([first.pending[0].args, second.pending[0].args, paid]).toEqual([
      { amount: 5 },
      { amount: 5000 },
      [],
    ])
    rate = 2000
    await resume(agent, throughJson(second.state), { approvals })
    expect(paid).toEqual([{ amount: 5000 }])
  })

  test('runs with the random defaults that were shown, in their own types', async () => {
    const schema = z.object({
      id: z.string().default(() => crypto.randomUUID()),
      due: z
        .string()
        .default('')
        .transform(() => new Date(Math.random() * 1e12)),
      tags: z.array(z.string()).transform((tags) => new Set(tags)),
    })
    const { agent, paid, id } = payer(where, { schema }, { tags: ['a'] })
    const { state, pending } = await run(agent, 'go')
    const result = await resume(agent, throughJson(state), { approvals: { [id]: true } })
    expect([result.status, paid]).toEqual(['completed', [pending[0].args]])
  })

  test('runs once, however often and however soon its state is resumed', async () => {
    const { agent, paid, id } = payer(where)
    const { state } = await run(agent, 'go')
    const click = () =>
      resume(agent, throughJson(state), { approvals: { [id]: true } }).then(
        ({ status }) => status,
        ({ code }) => code,
      )
    const outcomes = [...(await Promise.all([click(), click()])), await click()]
    expect([outcomes, paid.length]).toEqual([['completed', 'invalid_state', 'invalid_state'], 1])
  })

  test('can still be approved after a resume that decided nothing', async () => {
    const { agent, paid, id } = payer(where)
    const { state } = await run(agent, 'go')
    expect((await resume(agent, state)).pending).toMatchObject([{ callId: id }])
    await resume(agent, state, { approvals: { [id]: true } })
    expect(paid).toHaveLength(1)
  })

  test('never runs on other arguments than approve saw, after a crash at any entry', async () => {
    let amount = 0
    const schema = z.object({ amount: z.number().default(() => amount) })
    const { entries, journal } = store()
    await run(payer(where, { schema }).agent, 'go', { journal, approve: () => true })
    for (let kept = 1; kept <= entries.length; kept++) {
      amount = kept
      const { agent, paid } = payer(where, { schema, idempotent: true })
      const seen = [{ amount: 0 }]
      const approve = ({ args }) => seen.push(args) > 0
      const result = await resume(agent, stateFromJournal(entries.slice(0, kept)), { approve })
      expect(result.status).toBe('completed')
      for (const args of paid) expect(args).toEqual(seen.at(-1))
    }
  })
})

test('a store that reorders keys does not make the person decide again', async () => {
  const { agent, paid } = payer('the run', { schema: { type: 'object' } }, { b: 1, a: 2 })
  const { state } = await run(agent, 'go')
  const sorted = (_, value) =>
    value?.constructor === Object ? Object.fromEntries(Object.entries(value).sort()) : value
  await resume(agent, JSON.parse(JSON.stringify(state, sorted)), { approvals: { pay: true } })
  expect(paid).toEqual([{ a: 2, b: 1 }])
})

test('an idempotent call may be resumed twice, and has one key', async () => {
  const keys = []
  const execute = (_, ctx) => void keys.push(ctx.idempotencyKey)
  const { agent } = payer('the run', { idempotent: true, execute })
  const { state } = await run(agent, 'go')
  await resume(agent, state, { approvals: { pay: true } })
  await resume(agent, state, { approvals: { pay: true } })
  expect(keys).toEqual([keys[0], keys[0]])
})

describe('a resume that is refused', () => {
  test('is not heard of by the hooks or the journal of the run that goes on', async () => {
    const paying = gate()
    const { agent } = payer('the run', { execute: () => paying.opened })
    const { state } = await run(agent, 'go')
    const entries = []
    const hooks = { onAgentStart: vi.fn(), onAgentError: vi.fn() }
    const options = { journal: (entry) => entries.push(entry), hooks, approvals: { pay: true } }
    const first = resume(agent, state, options)
    await settle()
    expect((await failure(resume(agent, state, options))).code).toBe('invalid_state')
    paying.open('paid')
    const { messages } = await first
    expect((await resume(agent, stateFromJournal(entries))).messages).toEqual(messages)
    expect([hooks.onAgentStart.mock.calls.length, hooks.onAgentError.mock.calls]).toEqual([1, []])
  })

  test('for a bad edit leaves the journal as it was, so that the app can try again', async () => {
    const { agent } = payer('the run')
    const { journal } = store()
    const { state } = await run(agent, 'go', { journal })
    const edit = (q) =>
      resume(agent, state, { journal, messages: ['Thanks'], approvals: { pay: { args: { q } } } })
    expect((await failure(edit(5))).code).toBe('invalid_input')
    expect((await edit('five')).status).toBe('completed')
  })
})

test('a writer that has lost the journal cannot take it back through its error', async () => {
  const { entries, journal } = store()
  const { agent, paid } = payer('the run')
  await run(agent, 'go', { journal })
  const [winner, loser] = [stateFromJournal(entries), stateFromJournal(entries)]
  const options = { journal, approvals: { pay: true } }
  await resume(agent, winner, options)
  const stored = entries.length
  let error = await failure(resume(agent, loser, options))
  for (let tries = 0; tries <= stored; tries++) {
    expect(error.code).toBe('journal_failed')
    error = await failure(resume(agent, error.state, options))
  }
  expect([paid.length, entries.length]).toEqual([1, stored])
})

test.each([
  ['one turn', (pay) => agentOf([calls('pay', 'pay', 'pay'), 'ok'], [pay])],
  [
    'three inner agents at once',
    (pay) => {
      const clerk = agentOf(byTurn(calls('pay'), 'ok'), [pay], { name: 'clerk' })
      const toolCalls = ['a', 'b', 'c'].map((input) => ({ toolName: 'ask', args: { input } }))
      return agentOf([{ toolCalls }, 'ok'], [agentAsTool(clerk, { name: 'ask' })])
    },
  ],
])('a rule of "ask above 100 in all" holds for sequential calls of %s', async (_, agentWith) => {
  let total = 0
  const pay = tool('pay', () => settle().then(() => (total += 60)), {
    sequential: true,
    needsApproval: () => total + 60 > 100,
  })
  const result = await run(agentWith(pay), 'go')
  expect([total, result.status]).toEqual([60, 'paused'])
})

test('a run keeps its id across a resume, and takes no other', async () => {
  const ids = new Set()
  const hooks = { onAgentStart: ({ runId }) => ids.add(runId) }
  const { agent } = payer('the run')
  const { state } = await run(agent, 'go', { hooks })
  expect((await failure(resume(agent, state, { runId: 'other' }))).code).toBe('invalid_input')
  await resume(agent, state, { hooks, approvals: { pay: true } })
  expect(ids.size).toBe(1)
})
