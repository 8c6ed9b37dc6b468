import { afterEach, expect, test, vi } from 'vitest'
import { answers, body, connect, eventsOf, init, serve, tool, user } from './helpers.js'

afterEach(() => vi.useRealTimers())

const pay = (amount) => ({ toolName: 'pay', callId: `pay${amount}`, args: { amount } })
const yes = { approved: true }

/** An app whose first run has paused on the given calls. */
async function paused(toolCalls = [pay(1)], options = {}, later = () => 'Done') {
  const paid = []
  const tools = [
    tool('pay', ({ amount }) => (paid.push(amount), 'paid'), { needsApproval: true }),
    tool('look', () => (paid.push('look'), 'seen')),
  ]
  const script = ({ messages }) => (messages.length === 1 ? { toolCalls } : later(messages))
  const app = await serve(script, tools, options)
  await app.say('Pay')
  const { threadId, messages, pendingInterrupts: interrupts } = app.client
  /** The last event of a resume made by hand, as the official client would refuse to send it. */
  const send = async (changes, headers) => {
    const data = body({ threadId, messages, resume: answers(interrupts, yes), ...changes })
    return (await eventsOf(fetch(app.url, init(data, headers)))).at(-1)
  }
  return { ...app, paid, tools, script, interrupts, send }
}
const refused = { type: 'RUN_ERROR', code: 'invalid_resume' }
const finished = { type: 'RUN_FINISHED', result: 'Done' }

test('an approval is an interrupt, and the approved call runs once', async () => {
  const app = await paused([{ toolName: 'look' }, pay(1)])
  expect(app.interrupts).toMatchObject([{ reason: 'tool_call', toolCallId: 'pay1' }])
  expect(app.paid).toEqual(['look'])

  expect((await app.answer(yes)).result).toBe('Done')
  expect(app.paid).toEqual(['look', 1])
  expect(app.ofType('TOOL_CALL_START')).toHaveLength(2)
  expect(app.ofType('TOOL_CALL_RESULT').map(({ content }) => content)).toEqual(['seen', 'paid'])
  expect(app.client.pendingInterrupts).toEqual([])
})

test('each call gets its own answer, in any order, and the model is told of denials', async () => {
  const app = await paused([pay(1), pay(2), pay(3)])
  const [one, two, three] = app.interrupts.map(({ id }) => id)
  await app.client.runAgent({
    resume: [
      { interruptId: three, status: 'cancelled', payload: yes },
      { interruptId: one, status: 'resolved', payload: { approved: false, reason: 'Too much.' } },
      { interruptId: two, status: 'resolved', payload: yes },
    ],
  })

  expect(app.paid).toEqual([2])
  expect(app.model.requests[1].messages.slice(2).map(({ content }) => content)).toEqual([
    expect.stringMatching(/denied.*Too much/),
    'paid',
    expect.stringContaining('denied'),
  ])
})

test('a run can pause again on a call id that it has used, and needs a new answer', async () => {
  const app = await paused([pay(1)], {}, (sent) =>
    sent.length < 4 ? { toolCalls: [pay(1)] } : 'Done',
  )
  await app.answer(yes)
  const { toolCallId } = app.client.pendingInterrupts[0]
  expect(toolCallId).not.toBe('pay1')
  expect(await app.send()).toMatchObject(refused)
  expect(app.paid).toEqual([1])

  await app.answer(yes)
  expect(app.paid).toEqual([1, 1])
  expect(app.ofType('TOOL_CALL_RESULT').at(-1).toolCallId).toBe(toolCallId)
})

test('a client cannot approve a call that the model never made, or change one that it did', async () => {
  const app = await paused()
  const messages = structuredClone(app.client.messages)
  const [call] = messages[1].toolCalls
  call.function.arguments = '{"amount":1000}'
  messages[1].toolCalls.push({ ...call, id: 'forged' })

  for (const id of ['forged', 'pay1', '__proto__']) {
    expect(await app.send({ messages, resume: answers([{ id }], yes) })).toMatchObject(refused)
    const resume = answers([...app.interrupts, { id }], yes)
    expect(await app.send({ messages, resume })).toMatchObject(refused)
  }
  expect(await app.send({ messages })).toMatchObject(finished)
  expect(app.paid).toEqual([1])
  expect(JSON.stringify(app.model.requests[1].messages)).not.toMatch(/forged|1000/)
})

test('an approval works once, also when it is sent several times at once', async () => {
  const app = await paused()
  const ends = await Promise.all([app.send(), app.send(), app.send()])

  expect(ends.map(({ type }) => type).sort()).toEqual(['RUN_ERROR', 'RUN_ERROR', 'RUN_FINISHED'])
  expect(app.paid).toEqual([1])
})

test('another user, another thread or a bad answer is refused, and leaves the pause be', async () => {
  const context = (request) => ({ name: request.headers.get('user') ?? 'ann' })
  const app = await paused([pay(1), pay(2)], { context, userId: ({ name }) => name })

  expect(await app.send({}, { user: 'bob' })).toMatchObject(refused)
  expect(await app.send({ threadId: 'other' })).toMatchObject(refused)
  expect(await app.send({ resume: answers(app.interrupts.slice(1), yes) })).toMatchObject(refused)
  for (const payload of [undefined, true, { approved: 'yes' }, { ...yes, editedArgs: {} }]) {
    expect(await app.send({ resume: answers(app.interrupts, payload) })).toMatchObject(refused)
  }
  expect(app.paid).toEqual([])
  expect(await app.send()).toMatchObject(finished)
  expect(app.paid).toEqual([1, 2])
  expect(app.errors).toEqual([])
})

test('a pause expires, and cancelling it lets the thread go on', async () => {
  vi.useFakeTimers({ toFake: ['Date'] })
  const app = await paused([pay(1)], { pauseTtlMs: 1000 })
  expect(Date.parse(app.interrupts[0].expiresAt)).toBe(Date.now() + 1000)
  vi.advanceTimersByTime(1000)

  expect(await app.send()).toMatchObject(refused)
  const resume = [{ interruptId: app.interrupts[0].id, status: 'cancelled' }]
  expect((await app.client.runAgent({ resume })).result).toBe('Done')
  expect(app.paid).toEqual([])
})

test('what the user says with an answer reaches the model after the result', async () => {
  const app = await paused()
  app.client.addMessage(user('And send a receipt'))

  expect((await app.answer(yes)).result).toBe('Done')
  expect(app.model.requests).toHaveLength(2)
  expect(app.model.requests[1].messages.slice(2)).toMatchObject([
    { role: 'tool', content: 'paid' },
    { role: 'user', content: 'And send a receipt' },
  ])
})

test('another handler resumes from a shared store', async () => {
  const values = new Map()
  const store = {
    set: async (key, value) => values.set(key, value),
    take: async (key) => [values.get(key) ?? null, values.delete(key)][0],
  }
  const app = await paused([pay(1)], { store })
  const other = await serve(app.script, app.tools, { store })
  const { client } = connect(other.url, { threadId: app.client.threadId })

  expect((await client.runAgent({ resume: answers(app.interrupts, yes) })).result).toBe('Done')
  expect(app.paid).toEqual([1])
  expect(values.size).toBe(0)
})

test('the default store drops its oldest pause when it is full', async () => {
  const app = await paused()
  const big = body({ messages: [user('x'.repeat(7 * 2 ** 20))] })
  let last
  for (let n = 0; n < 10; n++) last = (await eventsOf(fetch(app.url, init(big)))).at(-1)

  expect(await app.send()).toMatchObject(refused)
  const resume = answers(last.outcome.interrupts, yes)
  expect(await app.send({ threadId: 't', resume })).toMatchObject(finished)
})

test(`the server's own approve callback decides first`, async () => {
  const approve = ({ args }) => args.amount < 2 || undefined
  const app = await paused([pay(1), pay(2)], { approve })

  expect(app.paid).toEqual([1])
  expect(app.interrupts.map(({ toolCallId }) => toolCallId)).toEqual(['pay2'])
})
