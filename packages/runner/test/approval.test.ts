import { readFile } from 'node:fs/promises'
import { describe, expect, test, vi } from 'vitest'
import { z } from 'zod'
import { resume, resumeStreamed, run } from '@forerun/runner'
import { agentOf, calls, collect, failure, never, resultsOf, tool } from './support.js'

const stored = ({ state }) => JSON.parse(JSON.stringify(state))

/** An agent that calls the named tools once. Those that begin with `pay` need approval. */
function setUp(names, options = {}) {
  const ran = []
  const tools = names.map((name) =>
    tool(name, () => (ran.push(name), `${name} done`), {
      needsApproval: name.startsWith('pay'),
      ...options[name],
    }),
  )
  return {
    ran,
    agent: agentOf(({ messages }) => (messages.length === 1 ? calls(...names) : 'ok'), tools),
  }
}

describe('approve', () => {
  test.each([
    [true, 'ok', 'pay done'],
    [false, 'denied', 'The call was denied, and did not run.'],
    [{ reason: 'Too much.' }, 'denied', 'The call was denied, and did not run. Reason: Too much.'],
  ])('%j is told to the model', async (decision, status, content) => {
    const { agent, ran } = setUp(['pay'], {
      pay: { schema: z.object({ sum: z.number().default(5) }) },
    })
    const approve = vi.fn(async () => decision)
    const result = await run(agent, 'go', { approve, context: 'app' })
    expect(approve.mock.calls).toMatchObject([
      [{ callId: 'pay', toolName: 'pay', args: { sum: 5 }, context: 'app' }],
    ])
    expect([result.calls[0].status, resultsOf(result), ran.length]).toEqual([
      status,
      [content],
      Number(status === 'ok'),
    ])
  })

  test.each([
    ['throws', () => Promise.reject(new Error('no database')), 'callback_failed'],
    ['gives a yes with a reason', () => ({ approved: true, reason: 'Fine.' }), 'invalid_input'],
    ['gives something else', () => 'no', 'invalid_input'],
  ])('if it %s, the run fails and the call does not run', async (_, approve, code) => {
    const { agent, ran } = setUp(['pay'])
    const error = await failure(run(agent, 'go', { approve }))
    expect([error.code, ran, resultsOf(error).length]).toEqual([code, [], 1])
  })

  test('an abort does not wait for it', async () => {
    const controller = new AbortController()
    const approve = () => (controller.abort(), never())
    expect(
      (await failure(run(setUp(['pay']).agent, 'go', { approve, signal: controller.signal }))).code,
    ).toBe('aborted')
  })
})

describe('a pause', () => {
  test('lets the other calls finish, and never runs them again', async () => {
    const before = setUp(['pay', 'read'])
    const paused = await run(before.agent, 'go')
    expect(paused).toMatchObject({
      status: 'paused',
      pending: [{ callId: 'pay', toolName: 'pay', args: {} }],
    })
    expect(resultsOf(paused)).toEqual([expect.stringContaining('has not run'), 'read done'])
    expect((await run(agentOf(['valid']), paused.messages)).output).toBe('valid')

    const after = setUp(['pay', 'read'])
    const stream = resumeStreamed(after.agent, stored(paused), { approvals: { pay: true } })
    const ends = (await collect(stream)).filter(({ type }) => type === 'tool-end')
    const result = await stream.result
    expect([before.ran, after.ran, ends.map(({ callId }) => callId)]).toEqual([
      ['read'],
      ['pay'],
      ['pay'],
    ])
    expect(result.messages).toEqual(
      (await run(setUp(['pay', 'read']).agent, 'go', { approve: () => true })).messages,
    )
    expect(result.calls.map(({ callId }) => callId)).toEqual(['pay', 'read'])
  })

  test('keeps a call without a decision pending, even if its tool no longer asks', async () => {
    const paused = await run(setUp(['pay1', 'pay2']).agent, 'go')
    const { agent, ran } = setUp(['pay1', 'pay2'], { pay2: { needsApproval: false } })
    const again = await resume(agent, paused.state, { approvals: { pay1: { reason: 'No.' } } })
    expect([again.pending.map(({ callId }) => callId), ran]).toEqual([['pay2'], []])
  })

  test('holds the calls behind a pending sequential one, and remembers their approval', async () => {
    const { agent, ran } = setUp(['pay1', 'read', 'pay2'], { pay1: { sequential: true } })
    const second = await resume(agent, stored(await run(agent, 'go')), {
      approvals: { pay2: true },
    })
    expect([second.pending.map(({ callId }) => callId), ran]).toEqual([['pay1'], []])
    await resume(agent, stored(second), { approvals: { pay1: true } })
    expect(ran).toEqual(['pay1', 'read', 'pay2'])
  })

  test('an approval does not carry over to a later call with the same id', async () => {
    const pay = vi.fn()
    const agent = agentOf(() => calls('pay'), [tool('pay', pay, { needsApproval: true })])
    const result = await resume(agent, stored(await run(agent, 'go')), { approvals: { pay: true } })
    expect([result.status, pay.mock.calls.length]).toEqual(['paused', 1])
  })

  test('validates the arguments again', async () => {
    const paused = await run(setUp(['pay']).agent, 'go')
    const { agent, ran } = setUp(['pay'], { pay: { schema: z.object({ account: z.string() }) } })
    expect(resultsOf(await resume(agent, paused.state, { approvals: { pay: true } }))).toEqual([
      expect.stringMatching(/schema: account/),
    ])
    expect(ran).toEqual([])
  })

  test('finds a tool that only prepareTurn gave', async () => {
    const agent = agentOf([calls('pay'), 'ok'])
    const prepareTurn = () => ({ tools: [tool('pay', undefined, { needsApproval: true })] })
    const paused = await run(agent, 'go', { prepareTurn })
    expect(
      resultsOf(await resume(agent, stored(paused), { prepareTurn, approvals: { pay: true } })),
    ).toEqual(['pay done'])
  })
})

describe('a stored state', () => {
  const fixture = async () =>
    JSON.parse(await readFile(new URL('fixtures/state-v1.json', import.meta.url), 'utf8'))

  const edit = (change) => (state) => (change(state), state)

  test('of version 1 opens, whole', async () => {
    const state = await fixture()
    const { agent, ran } = setUp(['read', 'pay'])
    const result = await resume(agent, state, { approvals: { pay: true } })
    expect([result.output, ran, resultsOf(result)]).toEqual([
      'ok',
      ['pay'],
      ['read done', 'pay done'],
    ])
    const { inputTokens, outputTokens } = result.turns.at(-1).usage
    expect(result).toMatchObject({
      usage: { inputTokens: 12 + inputTokens, outputTokens: 7 + outputTokens },
      usageByModel: [{ usage: { inputTokens: 12, outputTokens: 7 } }, { modelId: 'scripted' }],
      calls: [{ callId: 'read' }, { args: { q: 'rent' } }],
    })
    expect(result.messages.slice(0, 3)).toEqual(state.record.messages.slice(0, 3))
    expect(state).toEqual(await fixture())
  })

  test.each([
    ['text', (state) => JSON.stringify(state), /JSON\.parse/],
    ['nothing', () => undefined, /not a state/],
    ['newer', (state) => ({ ...state, version: 2 }), /version 2.*Upgrade/],
    ['missing a part', edit((state) => delete state.record.usage), /damaged.*usage/],
    ['missing a result', edit((state) => state.record.messages.pop()), /"pay" has no result/],
    [
      'waiting for a finished call',
      edit((state) => (state.openTurn.waiting[0].callId = 'read')),
      /damaged.*"read"/,
    ],
    ['of another agent', (state) => ({ ...state, agent: 'billing' }), /agent "billing"/],
    [
      'of another tool',
      edit((state) => (state.record.messages[1].toolCalls[1].toolName = 'wire')),
      /tool "wire"/,
    ],
  ])('that is %s is refused', async (_, change, message) => {
    const { agent, ran } = setUp(['read', 'pay'])
    const error = await failure(
      resume(agent, change(await fixture()), { approvals: { pay: true } }),
    )
    expect([error.code, error.message, ran]).toEqual([
      'invalid_state',
      expect.stringMatching(message),
      [],
    ])
  })

  test('takes no decision on a call that was never made', async () => {
    const error = await failure(
      resume(setUp(['read', 'pay']).agent, await fixture(), { approvals: { other: true } }),
    )
    expect(error.message).toMatch(/"other".*never made/)
  })
})

test('arguments that are put back as they were shown keep the order of their keys', async () => {
  let ids = 0
  const schema = z.object({ to: z.string().default('Ann'), id: z.number().default(() => ids++) })
  const pay = tool('pay', (args) => JSON.stringify(args), { schema, needsApproval: true })
  const agent = agentOf([calls('pay'), 'ok'], [pay])
  const paused = await run(agent, 'go')
  const result = await resume(agent, stored(paused), { approvals: { pay: true } })
  expect(resultsOf(result)).toEqual([JSON.stringify(paused.pending[0].args)])
})
