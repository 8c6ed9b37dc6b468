// These run on both majors of the SDK.

import { withForerun } from '@forerun/ai-sdk'
import { agentAsTool, defineAgent } from '@forerun/runner'
import { scriptedModel } from '@forerun/runner/testing'
import { defineTool } from '@forerun/tool-context'
import { streamText, ToolLoopAgent } from 'ai'
import { describe, expect, it, vi } from 'vitest'
import { z } from 'zod'
import { approvalOf, begin } from './bridge-support.js'
import { gate, searchTool, until } from './helpers.js'

const throughJson = (value) => JSON.parse(JSON.stringify(value))

function payTool(overrides = {}, paid = []) {
  const keys = []
  const tool = defineTool({
    name: 'pay',
    schema: z.object({ amount: z.number() }),
    needsApproval: true,
    execute({ amount }, ctx) {
      paid.push(amount)
      keys.push(ctx.idempotencyKey)
      return `Paid ${amount}.`
    },
    ...overrides,
  })
  return { tool, paid, keys }
}

describe('a rule of "ask above 100 in all"', () => {
  async function payTwice(amount, options = {}, launch = streamText) {
    const paid = []
    const needsApproval = (call) => paid.reduce((sum, each) => sum + each, call.amount) > 100
    const { tool } = payTool({ sequential: true, needsApproval }, paid)
    const run = await begin([tool], options, {}, launch)
    const text = JSON.stringify({ amount })
    run.turn.call('pay', text).call('pay', text).finish()
    return { ...run, paid }
  }

  it('asks the person about the second payment of 90', async () => {
    const run = await payTwice(90)
    const history = await run.ended
    expect([run.paid, run.server.turns.length]).toEqual([[90], 1])
    expect(run.parts.filter(({ type }) => type === 'tool-error')).toEqual([])
    expect(run.lines).toEqual(['pay start 1', 'pay end ok'])
    await run.send(throughJson([...history, approvalOf(run.parts)]))
    expect(await run.server.done()).toEqual(['Paid 90.', 'Paid 90.'])
  })

  it('asks nobody about two payments of 10', async () => {
    const run = await payTwice(10)
    expect(await run.server.done()).toEqual(['Paid 10.', 'Paid 10.'])
  })

  const asAgent = ({ messages, ...settings }) => new ToolLoopAgent(settings).stream({ messages })
  it.each([
    ['a ToolLoopAgent', {}, asAgent],
    ['signed approvals', { experimental_toolApprovalSecret: 'x'.repeat(32) }, streamText],
  ])('with %s, asks when the model calls again', async (_, options, launch) => {
    const run = await payTwice(90, options, launch)
    const next = await run.server.next()
    expect(next.body.messages.at(-1).content).toContain('it needs approval. Call it again')
    next.call('pay', '{"amount":90}', 'again').finish()
    await run.ended
    expect(run.paid).toEqual([90])
    expect(run.lines.at(-1)).toBe('pay end error approval_required')
    expect(approvalOf(run.parts)).toBeDefined()
  })

  it('is asked once about a call that follows no other', async () => {
    const needsApproval = vi.fn(() => false)
    const run = await begin([payTool({ needsApproval }).tool])
    run.turn.call('pay', '{"amount":1}').call('pay', '{"amount":2}').finish()
    await run.server.done()
    expect(needsApproval).toHaveBeenCalledTimes(2)
  })
})

describe('an approved call', () => {
  async function approved(tool, text = '{"amount":5}') {
    const run = await begin([tool])
    run.turn.call('pay', text).finish()
    const history = await run.ended
    return { ...run, answered: () => throughJson([...history, approvalOf(run.parts)]) }
  }

  it('runs on the default that the person was shown', async () => {
    let balance = 5
    const schema = z.object({ amount: z.number().default(() => balance) })
    const run = await approved(payTool({ schema }).tool, '{}')
    balance = 5000
    await run.send(run.answered())
    expect(await run.server.done()).toEqual(['Paid 5.'])
  })

  it('never runs on what a transform gives only later', async () => {
    let rate = 1
    const schema = z.object({ amount: z.number().transform((amount) => amount * rate) })
    const { tool, paid } = payTool({ schema })
    const run = await approved(tool)
    rate = 1000
    await run.send(run.answered())
    await run.server.done()
    expect(paid).toEqual([])
  })

  it('runs once after a double click, also if each request makes its own tools', async () => {
    const paid = []
    const run = await approved(payTool({}, paid).tool)
    for (const click of [1, 2]) {
      const options = {
        model: run.server.model,
        messages: run.answered(),
        onError() {},
        seed: click,
      }
      void streamText(withForerun(options, { tools: [payTool({}, paid).tool] })).consumeStream()
    }
    const told = [...(await run.server.done()), ...(await run.server.done())]
    expect(paid).toEqual([5])
    expect(told.sort()).toEqual(['Paid 5.', expect.stringContaining('did not run again')])
  })

  it('runs again under the same key if it is idempotent', async () => {
    const { tool, keys } = payTool({ idempotent: true })
    const run = await approved(tool)
    for (let click = 0; click < 2; click++) {
      await run.send(run.answered())
      await run.server.done()
    }
    expect(keys).toEqual([keys[0], keys[0]])
  })
})

it('calls with one id have idempotency keys of their own, in a step and across steps', async () => {
  const { tool, keys } = payTool({ needsApproval: false })
  const run = await begin([tool])
  run.turn.call('pay', '{"amount":1}', 'same').finish()
  const next = await run.server.next()
  next.call('pay', '{"amount":2}', 'same').call('pay', '{"amount":3}', 'same').finish()
  await run.server.done()
  expect(new Set(keys).size).toBe(3)
})

it('a timeout says that the call may have had an effect', async () => {
  const run = await begin([searchTool({ timeoutMs: 5, execute: () => new Promise(() => {}) }).tool])
  run.turn.call('search', '{"query":"a"}').finish()
  expect(await run.server.done()).toEqual([expect.stringContaining('may have had an effect')])
})

it.each([
  ['in the tool', z.object({ query: z.string() })],
  ['with a default', z.object({ query: z.string(), limit: z.number().default(5) })],
  ['for its input', z.object({ query: z.number() })],
])('a call that fails three times %s is told so, once', async (_, schema) => {
  const execute = () => Promise.reject(new Error('down'))
  const run = await begin([searchTool({ schema, execute }).tool])
  for (const id of ['a', 'b', 'c']) {
    const turn = id === 'a' ? run.turn : await run.server.next()
    turn.call('search', '{"query":"x"}', id).finish()
  }
  const notes = (await run.server.done()).map((text) => text.split('3 times in a row').length - 1)
  expect(notes).toEqual([0, 0, 1])
})

it('a spread event holds no context, and progress stays as it was sent', async () => {
  async function execute(_, ctx) {
    const state = { done: 1 }
    void ctx.sendProgress(state)
    state.done = 2
  }
  const run = await begin([searchTool({ execute }).tool], {}, { context: { key: 'sk-secret' } })
  run.turn.call('search', '{"query":"a"}').finish()
  await run.server.done()
  await until(() => run.parts.some(({ output }) => output?.data?.done === 1))
  expect(JSON.stringify(run.events.map((event) => ({ ...event })))).not.toContain('sk-secret')
  expect(run.events[1].data).toEqual({ done: 1 })
})

it("progress passes through the app's transforms", async () => {
  const redact = () =>
    new TransformStream({
      transform: (part, out) => out.enqueue(part.preliminary ? { ...part, output: '***' } : part),
    })
  const execute = (_, ctx) => ctx.sendProgress('4111').then(() => 'ok')
  const { tool } = searchTool({
    execute,
    sequential: true,
    early: false,
    needsApproval: () => false,
  })
  const run = await begin([tool], { experimental_transform: redact })
  run.turn.call('search', '{"query":"a"}').finish()
  await run.server.done()
  await run.ended
  expect(run.parts.filter((part) => part.preliminary).map(({ output }) => output)).toEqual([
    '***',
    '***',
  ])
})

describe('an agent of the runner, as a tool', () => {
  function helperWith(tool) {
    const model = scriptedModel(({ messages }) =>
      messages.length === 1
        ? { toolCalls: [{ toolName: 'pay', args: { amount: Number(messages[0].content) } }] }
        : messages.at(-1).content,
    )
    return { model, agent: defineAgent({ name: 'helper', model, tools: [tool] }) }
  }

  it.each([
    [undefined, [], /call of "pay" did not run: it needs approval/],
    [() => true, [5], /^Paid 5\.$/],
  ])('ends with an answer if a call needs approval, approve: %s', async (approve, sums, told) => {
    const { tool, paid } = payTool()
    const helper = agentAsTool(helperWith(tool).agent, { name: 'helper', approve })
    const { turn, server, events } = await begin([helper])
    turn.call('helper', '{"input":"5"}').finish()
    expect(await server.done()).toEqual([expect.stringMatching(told)])
    expect([paid, events.at(-1).status]).toEqual([sums, 'ok'])
  })

  it('never overlaps with another in a sequential call', async () => {
    const held = gate()
    const log = []
    async function execute({ amount }) {
      log.push(`start ${amount}`)
      await held.opened
      log.push(`end ${amount}`)
    }
    const { tool } = payTool({ needsApproval: false, sequential: true, execute })
    const { agent, model } = helperWith(tool)
    const helper = agentAsTool(agent, { name: 'helper' })
    const { turn, server } = await begin([helper])
    turn.call('helper', '{"input":"1"}').call('helper', '{"input":"2"}').finish()
    // The inner runs need no timer, so by the next check both have got as far as they can.
    await until(() => model.requests.length === 2)
    await until(() => log.length)
    held.open()
    await server.done()
    expect(log).toEqual(['start 1', 'end 1', 'start 2', 'end 2'])
  })
})

it('expect and defer do nothing', async () => {
  const guess = vi.fn(() => 'hits for a')
  const { turn, server } = await begin([searchTool({ expect: guess, defer: true }).tool])
  expect(turn.body.tools.map((tool) => tool.function.name)).toEqual(['search'])
  turn.call('search', '{"query":"a"}').finish()
  expect(await server.done()).toEqual(['hits for a'])
  expect(guess).not.toHaveBeenCalled()
})

it('on Chat Completions, a note stands for a PDF, and not its base64', async () => {
  const pdf = { type: 'file', data: btoa('%PDF-1.7'), mediaType: 'application/pdf' }
  const toModelOutput = () => [{ type: 'text', text: 'The report:' }, pdf]
  const { turn, server } = await begin([searchTool({ toModelOutput }).tool])
  turn.call('search', '{"query":"a"}').finish()
  expect(await server.done()).toEqual([
    'The report:\n[An image or file was left out: this API takes only text from a tool.]',
  ])
})
