import { agentAsTool, defineAgent, ModelError } from '@forerun/runner'
import { scriptedModel } from '@forerun/runner/testing'
import { afterEach, describe, expect, test, vi } from 'vitest'
import { z } from 'zod'
import { calling, serveConversation } from './conversation.js'
import { answers, connect, delta, finish, gate, serve, start, tool, user } from './helpers.js'

afterEach(() => vi.useRealTimers())

const yes = { approved: true }
const text = (delta) => ({ type: 'text-delta', delta })
const refuse = (words) => (words.includes('4242') ? { reason: 'No cards.' } : undefined)
const lastSent = ({ model }) => model.requests.at(-1).messages.map(({ content }) => content)
const cards = ({ client }) =>
  client.messages.filter(({ role }) => role === 'activity').map(({ content }) => content)
/** The same page after a reload: it has its messages, and has lost its interrupts. */
const reload = ({ url, client: { threadId, messages } }, initialMessages = messages) =>
  connect(url, { threadId, initialMessages })

describe('a call that waits for approval', () => {
  async function asking(options, during = () => {}) {
    const written = []
    async function execute({ path }, ctx) {
      await ctx.sendProgress({ diff: '+1 -1' })
      await ctx.confirmed()
      written.push(path)
      await during()
    }
    const schema = z.object({ path: z.string(), mode: z.string().default('644') })
    const early = { triggerFields: ['path'], when: () => true }
    const edit = tool('edit', execute, { schema, early, needsApproval: true })
    const script = ({ messages }) =>
      messages.length === 1 ? calling('edit', 'e', { path: 'a' }) : 'Done'
    const app = await serve(script, [edit], options)
    await app.say('Go')
    return { ...app, written }
  }

  test('keeps its staged diff beside the question, which has the arguments that would run', async () => {
    const app = await asking()

    expect(cards(app)).toMatchObject([{ status: 'waiting', data: { diff: '+1 -1' } }])
    expect(app.client.pendingInterrupts[0].metadata.forerun).toEqual({
      toolName: 'edit',
      args: { path: 'a', mode: '644' },
    })
    await app.answer({ approved: false })
    expect(cards(app).map(({ status, data }) => [status, data])).toEqual([['denied', undefined]])
  })

  test('did not run after a reload, as the model is told from then on, and no longer can', async () => {
    const app = await asking()
    const page = reload(app)
    for (const said of ['Well?', 'So?']) {
      await page.say(said)
      expect(lastSent(app)[2]).toBe('The call did not run: it was never approved.')
    }
    await app.answer(yes)

    expect(cards(page)).toMatchObject([{ status: 'denied' }])
    expect([app.events.at(-1).code, app.written]).toEqual(['invalid_resume', []])
  })

  test('may have had an effect if the page left after approving it', async () => {
    const begun = gate()
    const app = await asking({}, () => (begun.open(), new Promise(() => {})))
    const page = reload(app)
    const answering = app.answer(yes)
    await begun.opened
    app.client.abortRun()
    await answering
    await page.say('Well?')

    expect(lastSent(app)[2]).toContain('may have had an effect')
  })

  test('is not said to have had an effect once its pause has expired', async () => {
    vi.useFakeTimers({ toFake: ['Date'] })
    const app = await asking({ pauseTtlMs: 1000, store: { set() {}, take: () => null } })
    vi.advanceTimersByTime(1000)
    await reload(app).say('Well?')

    expect(lastSent(app)[2]).toContain('did not run unless')
  })

  test('is asked about again, without its old diff, if its arguments have changed', async () => {
    const [paid, rates] = [[], [1, 1000]]
    const schema = z.object({ amount: z.number().transform((amount) => amount * rates[0]) })
    async function execute({ amount }, ctx) {
      await ctx.sendProgress(`-${amount}`)
      await ctx.confirmed()
      paid.push(amount)
    }
    const early = { triggerFields: ['amount'], when: () => true }
    const pay = tool('pay', execute, { schema, early, needsApproval: true })
    const app = await serve([calling('pay', 'p', { amount: 5 }), 'Done'], [pay])
    const shown = () => [
      app.client.pendingInterrupts[0].metadata.forerun.args.amount,
      cards(app)[0].data,
    ]
    await app.say('Pay')
    expect(shown()).toEqual([5, '-5'])
    rates.shift()
    await app.answer(yes)
    expect([shown(), paid]).toEqual([[5000, undefined], []])

    expect((await app.answer(yes)).result).toBe('Done')
    expect(paid).toEqual([5000])
  })

  test('runs once, even if the store gives its pause out twice', async () => {
    let value
    const app = await asking({ store: { set: (_, given) => (value = given), take: () => value } })
    const resume = answers(app.client.pendingInterrupts, yes)
    await Promise.all([1, 2].map(() => reload(app).client.runAgent({ resume })))

    expect(app.written).toEqual(['a'])
  })
})

test('after a reload in mid-call, the model is told that the calls of that turn did not run', async () => {
  const turn = [
    start('a', 'pay'),
    delta('a', '{}'),
    start('b', 'pay'),
    delta('b', '{"amo'),
    () => new Promise(() => {}),
  ]
  const app = await serve([turn, 'Done'], [tool('pay', () => 'paid')])
  const onToolCallArgsEvent = ({ event }) =>
    void (event.toolCallId === 'b' && app.client.abortRun())
  await app.say('Pay', { onToolCallArgsEvent })
  const cut = app.client.messages.filter(({ role }) => role !== 'tool')
  await reload(app, cut).say('Well?')

  const didNotRun = expect.stringContaining('did not run')
  expect(lastSent(app)).toEqual(['Pay', '', didNotRun, didNotRun, 'Well?'])
})

test.each([
  ['did not run', z.object({ amount: z.number() })],
  ['may have had an effect', z.object({})],
])('a call without any arguments or result %s, as its schema allows', async (told, schema) => {
  const app = await serve(['Done'], [tool('pay', () => 'paid', { schema })])
  const toolCalls = [{ id: 'c', type: 'function', function: { name: 'pay', arguments: '' } }]
  await reload(app, [user('Pay'), { id: 'a', role: 'assistant', toolCalls }]).say('Well?')

  expect(lastSent(app)[2]).toContain(told)
})

test.each([false, true])(
  `an inner call's question pauses the run (background: %s)`,
  async (background) => {
    const [paid, later] = [[], gate()]
    const pay = tool('pay', () => (paid.push(5), 'paid'), { needsApproval: true })
    const turn = [() => background && later.opened, start('p', 'pay'), delta('p', '{}'), finish()]
    const inner = defineAgent({
      name: 'clerk',
      model: scriptedModel([turn, 'Paid.']),
      tools: [pay],
    })
    const script = ({ messages }) =>
      messages.length === 1 ? calling('clerk', 'c', { input: 'Pay' }) : (later.open(), 'Done')
    const app = await serveConversation(script, [agentAsTool(inner, { name: 'clerk', background })])
    await app.say('Pay')
    expect([app.client.pendingInterrupts, paid]).toMatchObject([[{ toolCallId: 'p' }], []])

    expect((await app.answer(yes)).result).toBe('Done')
    expect(app.ofType('TOOL_CALL_RESULT').map((e) => [e.toolCallId, e.content])).toEqual([
      ['p', 'paid'],
      ['c', 'Paid.'],
    ])
    expect(app.ofType('SUBAGENT_STARTED').map((e) => e.parentToolCallId)).toEqual(['c', 'c'])
    expect([paid, cards(app).map(({ status }) => status)]).toEqual([[5], ['ok', 'ok']])
    await app.expectRoundTrip()
  },
)

test('unchecked text never reaches the page, and checked text does', async () => {
  const guardrails = { output: [({ output }) => refuse(output)] }
  const script = [
    { text: 'Looking.', ...calling('look', 'a') },
    { text: 'Is it 4242?', ...calling('look', 'b') },
    [{ type: 'reasoning-delta', delta: 'So 4242.' }, text('It is 4242.'), finish('stop')],
    [text('Well, 4242.'), new ModelError('model_http', 'down')],
    'Sorry.',
  ]
  const app = await serveConversation(script, [tool('look', () => 'seen')], {}, { guardrails })
  await app.say('Card?')
  await app.expectRoundTrip()
  await app.expectRoundTrip()

  expect(JSON.stringify(app.events)).not.toMatch(/ 4242/)
  expect(app.ofType('TEXT_MESSAGE_CONTENT').map(({ delta }) => delta)).toEqual([
    'Looking.',
    'Sorry.',
  ])
})

describe('refused input neither blocks the thread nor reaches the model', () => {
  function guarded() {
    const checked = []
    const input = [({ input }) => (checked.push(input), refuse(input))]
    return serve(() => 'Hello', [], {}, { guardrails: { input } }).then((app) => ({
      ...app,
      checked,
    }))
  }
  const answer = () => ({ id: crypto.randomUUID(), role: 'assistant', content: 'Hello' })

  test('and in the usual case, each message is checked once', async () => {
    const app = await guarded()
    for (const said of ['One', '4242', 'Two', 'Three']) await app.say(said)

    expect(app.checked).toEqual(['One', '4242', 'Two', 'Three'])
    expect(lastSent(app)).toEqual(['One', 'Hello', 'Two', 'Hello', 'Three'])
  })

  test('after a restart with another secret', async () => {
    const [app, restarted] = [await guarded(), await guarded()]
    for (const said of ['4242', 'One']) await app.say(said)
    await reload(restarted, app.client.messages).say('Two')

    expect(lastSent(restarted)).toEqual(['One', 'Hello', 'Two'])
  })

  test.each([
    ['right before the new message', [user('One'), answer(), user('4242')]],
    ['earlier', [user('4242'), user('One'), answer()]],
  ])('when the page has lost the mark on it, %s', async (_, messages) => {
    const app = await guarded()
    const page = reload(app, messages)
    await page.say('Two')
    expect(lastSent(app)).toEqual(['One', 'Hello', 'Two'])

    app.checked.length = 0
    await page.say('Three')
    expect(app.checked).toEqual(['Three'])
  })

  test('when it is edited into a message that had passed', async () => {
    const app = await guarded()
    await app.say('One')
    const [first, ...rest] = app.client.messages
    await reload(app, [{ ...first, content: '4242' }, ...rest]).say('Two')

    expect(lastSent(app)).toEqual(['Hello', 'Two'])
  })

  test('and a history that is full of it costs few checks', async () => {
    const app = await guarded()
    await reload(
      app,
      Array.from({ length: 1000 }, () => user('4242')),
    ).say('Hi')

    expect(lastSent(app)).toEqual(['Hi'])
    expect(app.checked.length).toBeLessThan(70)
  })

  test('when the agent of a handoff refuses it', async () => {
    const guardrails = { input: [({ input }) => refuse(input)] }
    const billing = defineAgent({ name: 'billing', model: scriptedModel([]), guardrails })
    const script = ['Hello', calling('transfer_to_billing', 'h'), 'Done']
    const app = await serveConversation(script, [], {}, { handoffs: [billing] })
    await app.say('Hi')
    await app.say('4242')

    expect(app.events.at(-1).metadata.forerun.refusal.messageIds).toEqual([
      app.client.messages[2].id,
    ])
    expect((await app.say('Well?')).result).toBe('Done')
    expect(lastSent(app)).not.toContain('4242')
  })
})

test(`usage has failed requests too, and only the response's own`, async () => {
  const usage = { inputTokens: 3, outputTokens: 4 }
  const pay = tool('pay', () => 'paid', { needsApproval: true })
  const script = [
    { ...calling('pay', 'p'), usage },
    [text('So far so good'), new ModelError('model_http', 'down')],
  ]
  const app = await serve(script, [pay])
  await app.say('Pay')
  expect(app.events.at(-1).usage).toEqual([{ provider: 'forerun', model: 'scripted', ...usage }])
  await app.answer(yes)

  const total = app.errors[0].usage
  expect(total.outputTokens).toBeGreaterThan(4)
  expect(app.events.at(-1).usage).toMatchObject([
    { inputTokens: total.inputTokens - 3, outputTokens: total.outputTokens - 4 },
  ])
})

describe('a reply that is no answer', () => {
  const asText = '<tool_call>{"name":"look","arguments":{}}</tool_call>'
  const look = tool('look', () => 'seen')

  test('is followed by advice, which later requests have too', async () => {
    const app = await serveConversation([asText, 'Done', 'Done'], [look])

    expect((await app.say('Hi')).result).toBe('Done')
    await app.expectRoundTrip()
  })

  test.each(['', asText])(
    'fails by name the second time, and the thread goes on: %j',
    async (reply) => {
      const app = await serve([reply, reply, 'Done'], [look])
      await app.say('Hi')

      expect(app.events.at(-1)).toMatchObject({ type: 'RUN_ERROR', code: 'no_answer' })
      expect((await app.say('Well?')).result).toBe('Done')
    },
  )
})

test('an image that the provider refused is left out from then on, and a file beside it stays', async () => {
  const hasImage = ({ content }) =>
    Array.isArray(content) && content.some((p) => p.type === 'image')
  const refusal = new ModelError('model_http', 'bad image', {
    status: 400,
    reason: 'content_refused',
  })
  const app = await serve(({ messages }) => (messages.some(hasImage) ? [refusal] : 'Done'))
  const part = (type, mimeType, bytes) => ({
    type,
    source: { type: 'data', value: btoa(bytes), mimeType },
  })

  const content = [
    part('image', 'image/png', 'no'),
    part('document', 'application/pdf', '%PDF-1.7'),
  ]
  expect((await app.say(content)).result).toBe('Done')
  for (const said of ['More', 'Again']) expect((await app.say(said)).result).toBe('Done')
  expect(app.model.requests).toHaveLength(4)
  expect(lastSent(app)[0].map(({ type }) => type)).toEqual(['text', 'file'])
})

test('no event holds the context, and arguments that JSON lacks can be asked about', async () => {
  const schema = z.object({ amount: z.number().transform(BigInt) })
  const pay = tool('pay', (_, ctx) => ctx.sendProgress('half'), { schema, needsApproval: true })
  const inner = defineAgent({
    name: 'clerk',
    model: scriptedModel([calling('pay', 'p', { amount: 5 }), 'Paid.']),
    tools: [pay],
  })
  const script = [calling('clerk', 'c', { input: 'Pay' }), [new ModelError('model_http', 'down')]]
  const context = () => ({ token: 'private token' })
  const app = await serve(script, [agentAsTool(inner, { name: 'clerk' })], { context })
  await app.say('Pay')
  expect(app.client.pendingInterrupts[0].metadata.forerun.args).toEqual({ amount: '5' })
  await app.answer(yes)

  expect(app.events.at(-1).code).toBe('model_http')
  expect(JSON.stringify(app.events)).not.toContain('private token')
})

test('text that was tried again stays out of the next history', async () => {
  const cut = new ModelError('model_stream_cut', 'cut', { retryable: true })
  const script = [[text('Stale'), () => seen, cut], 'Done', 'Done']
  const app = await serveConversation(script, [], { retryAfterText: true })
  const seen = app.sees(({ delta }) => delta === 'Stale')
  await app.say('Hi')

  await app.expectRoundTrip()
})
