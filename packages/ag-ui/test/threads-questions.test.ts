import { agentAsTool, defineAgent } from '@forerun/runner'
import { scriptedModel } from '@forerun/runner/testing'
import { describe, expect, test } from 'vitest'
import { z } from 'zod'
import { calling, slowTool } from './conversation.js'
import { answers, delta, finish, gate, start, tool, user } from './helpers.js'
import { serveThreads, text } from './threads-app.js'

const yes = { approved: true }
const pay = (amount) => ({ toolName: 'pay', callId: `pay${amount}`, args: { amount } })

/** A payment that stages its amount, and asks first. It takes as long as `during` does. */
function payment(during = () => {}) {
  const paid = []
  async function execute({ amount }, ctx) {
    await ctx.sendProgress(`-${amount}`)
    await ctx.confirmed()
    paid.push(amount)
    await during()
    return 'paid'
  }
  const schema = z.object({ amount: z.number(), currency: z.string().default('EUR') })
  const early = { triggerFields: ['amount'], when: () => true }
  return { paid, tool: tool('pay', execute, { schema, early, needsApproval: true }) }
}

/** An app whose thread waits on these calls. */
async function asking(toolCalls = [pay(5)], settings, during) {
  const { paid, tool } = payment(during)
  const app = await serveThreads([{ toolCalls }, 'Done'], [tool], settings)
  await app.page.say('Pay')
  await app.thread.settled()
  return { ...app, paid, interrupts: app.page.client.pendingInterrupts }
}

test('a question has its arguments and what was staged, also after a reload, and can be answered', async () => {
  const app = await asking()
  const reloaded = app.open()
  await reloaded.join()

  for (const { client, activities } of [app.page, reloaded]) {
    const toolCallId = client.messages[1].toolCalls[0].id
    const forerun = { toolName: 'pay', args: { amount: 5, currency: 'EUR' } }
    expect(client.pendingInterrupts).toMatchObject([
      { id: app.interrupts[0].id, reason: 'tool_call', toolCallId, metadata: { forerun } },
    ])
    expect(activities()).toMatchObject([{ toolCallId, status: 'waiting', data: '-5' }])
  }
  expect((await reloaded.answer(yes)).result).toBe('Done')
  expect(reloaded.lines()).toEqual([
    'user: Pay',
    'pay({"amount":5})',
    'tool: paid',
    'assistant: Done',
  ])
  expect([app.paid, reloaded.activities()]).toMatchObject([[5], [{ status: 'ok' }]])
})

test('a double click pays once, and each response has the result', async () => {
  const app = await asking()
  const resume = answers(app.interrupts, yes)
  const tabs = [1, 2, 3].map(() => app.open({ initialMessages: app.page.client.messages }))
  const ends = await Promise.all(tabs.map(({ client }) => client.runAgent({ resume })))
  await app.page.answer({ approved: false })

  expect([app.paid, ends.map(({ result }) => result)]).toEqual([[5], ['Done', 'Done', 'Done']])
  for (const page of [...tabs, app.page]) expect(page.lines()).toContain('tool: paid')
  expect(app.page.client.pendingInterrupts).toEqual([])
})

test('a disconnect just after an approval loses nothing', async () => {
  const [begun, left] = [gate(), gate()]
  const app = await asking(undefined, undefined, () => (begun.open(), left.opened))
  const answering = app.page.answer(yes)
  await begun.opened
  app.page.client.abortRun()
  await answering
  left.open()

  const reloaded = app.open()
  expect((await reloaded.join()).result).toBe('Done')
  expect([app.paid, reloaded.lines().at(-2)]).toEqual([[5], 'tool: paid'])
})

test('each call gets its own answer, and no card is left waiting', async () => {
  const app = await asking([pay(1), pay(2), pay(3)])
  const page = app.open()
  await page.join()
  const [one, two, three] = page.client.pendingInterrupts.map(({ id }) => id)
  const resume = [
    { interruptId: three, status: 'cancelled' },
    { interruptId: one, status: 'resolved', payload: { approved: false, reason: 'Too much.' } },
    { interruptId: two, status: 'resolved', payload: yes },
  ]

  expect((await page.client.runAgent({ resume })).result).toBe('Done')
  expect(app.paid).toEqual([2])
  expect(app.model.requests[1].messages[2].content).toContain('Too much.')
  expect(page.activities().map(({ status }) => status)).toEqual(['denied', 'ok', 'denied'])
})

test('a second user, a forged call or a bad answer decides nothing', async () => {
  const app = await asking()
  const initialMessages = structuredClone(app.page.client.messages)
  initialMessages[1].toolCalls[0].function.arguments = '{"amount":5000}'
  const bob = app.open({ headers: { user: 'bob' }, initialMessages })
  await bob.client.runAgent({ resume: answers(app.interrupts, yes) })
  for (const payload of [{ approved: 'yes' }, { ...yes, editedArgs: { amount: 9 } }]) {
    await app.page.answer(payload)
    expect(app.page.events.at(-1)).toMatchObject({ type: 'RUN_ERROR', code: 'invalid_resume' })
  }
  expect([app.paid, bob.lines()]).toEqual([[], []])

  await app.open({ initialMessages }).client.runAgent({ resume: answers(app.interrupts, yes) })
  expect([app.paid, app.errors]).toEqual([[5], []])
})

test('an edit that does not fit leaves the question open', async () => {
  const app = await asking(undefined, { options: { allowEdits: ['pay'] } })
  await app.page.answer({ ...yes, editedArgs: { amount: 'all' } })
  expect(app.page.events.at(-1)).toMatchObject({ code: 'invalid_resume', message: /amount/ })

  await app.page.answer({ ...yes, editedArgs: { amount: 3 } })
  expect(app.paid).toEqual([3])
})

test('a new message denies the call, and is answered in the same request', async () => {
  const app = await asking()
  app.page.client.addMessage(user('Never mind'))
  const resume = [{ interruptId: app.interrupts[0].id, status: 'cancelled' }]

  expect((await app.page.client.runAgent({ resume })).result).toBe('Done')
  expect(app.model.requests[1].messages.slice(2)).toMatchObject([
    { content: expect.stringContaining('did not run') },
    { content: 'Never mind' },
  ])
  expect(app.paid).toEqual([])
})

test('a question comes, and its answer counts, while a background call runs', async () => {
  const slow = slowTool('tests')
  const { paid, tool } = payment(() => slow.end('passed'))
  const script = ({ messages }) =>
    ({ 1: calling('tests', 't'), 3: { toolCalls: [pay(5)] } })[messages.length] ?? 'Done'
  const { page, thread } = await serveThreads(script, [slow.tool, tool])
  await page.say('Go')
  expect([page.client.pendingInterrupts.length, (await thread.read()).status]).toEqual([
    1,
    'running',
  ])

  expect(page.events.at(-1).usage[0].inputTokens).toBe((await thread.read()).usage.inputTokens)

  expect((await page.answer(yes)).result).toBe('Done')
  expect(paid).toEqual([5])
  expect(page.lines().slice(1, 5)).toEqual([
    'tests({})',
    'tool: passed',
    'pay({"amount":5})',
    'tool: paid',
  ])
})

test('a background call that ends while a question is open has its one result at once', async () => {
  const slow = slowTool('tests')
  const script = [calling('tests', 't'), { toolCalls: [pay(5)] }, 'Done']
  const app = await serveThreads(script, [slow.tool, payment().tool])
  await app.page.say('Go')
  slow.end('passed')
  await app.thread.settled()
  const page = app.open()
  await page.join()
  expect(page.lines()).toContain('tool: passed')

  await page.answer(yes)
  expect(page.ofType('TOOL_CALL_RESULT').map(({ content }) => content)).toEqual(['paid'])
  expect(page.lines().filter((line) => line === 'tool: passed')).toHaveLength(1)
})

describe('an inner agent', () => {
  const agentTool = (name, script, tools) =>
    agentAsTool(defineAgent({ name, model: scriptedModel(script), tools }), { name })
  const ask = (name) => calling(name, 'c', { input: 'Go' })

  test('is a subagent, which a second tab joins', async () => {
    const [dug, spoken] = [gate(), gate()]
    const dig = tool('dig', (_, ctx) => ctx.sendProgress('deep').then(() => dug.opened))
    const script = [
      [text('Digging.'), start('c', 'dig'), delta('c', '{}'), finish()],
      [text('Gold.'), () => spoken.opened, finish('stop')],
    ]
    const app = await serveThreads([ask('miner'), 'Done'], [agentTool('miner', script, [dig])])
    const isDeep = ({ content }) => content?.data === 'deep'
    const deep = app.page.sees(isDeep)
    const running = app.page.say('Hi')
    await deep
    const tab = app.open()
    void tab.sees(isDeep).then(() => dug.open('ore'))
    const gold = [app.page, tab].map((page) => page.sees(({ delta }) => delta?.includes('Gold')))
    void Promise.all(gold).then(spoken.open)
    await Promise.all([running, tab.join()])

    for (const page of [app.page, tab]) {
      const parentToolCallId = page.client.messages[1].toolCalls[0].id
      expect(page.ofType('SUBAGENT_STARTED')).toMatchObject([{ name: 'miner', parentToolCallId }])
      expect(page.lines().filter((line) => line.startsWith('>'))).toEqual([
        expect.stringContaining('> assistant: Digging.'),
        '> dig({})',
        '> tool: ore',
        '> assistant: Gold.',
      ])
      expect(page.activities().map(({ status }) => status)).toEqual(['ok', 'ok'])
    }
  })

  test.each([
    ['the same page', (app) => app.page],
    ['a reloaded page', async (app, page = app.open()) => (await page.join(), page)],
  ])('two deep asks, and %s answers', async (_, pageOf) => {
    const { paid, tool } = payment()
    const clerk = agentTool('clerk', [{ toolCalls: [pay(5)] }, 'Paid.'], [tool])
    const desk = agentTool('desk', [ask('clerk'), 'Settled.'], [clerk])
    const app = await serveThreads([ask('desk'), 'Done'], [desk])
    await app.page.say('Pay')
    await app.thread.settled()
    const page = await pageOf(app)
    const [{ toolCallId, subagentRunId }] = page.client.pendingInterrupts
    const holder = page.client.messages.find(({ toolCalls }) => toolCalls?.[0].id === toolCallId)

    expect(holder).toMatchObject({
      subagentRunId,
      toolCalls: [{ function: { name: 'pay', arguments: expect.stringContaining('"amount":5') } }],
    })
    expect((await page.answer(yes)).result).toBe('Done')
    expect(paid).toEqual([5])
    const { messages } = page.client
    const ended = messages.filter(({ role }) => role === 'tool').map((each) => each.toolCallId)
    const made = messages.flatMap(({ toolCalls = [] }) => toolCalls.map(({ id }) => id))
    expect(ended.toSorted()).toEqual(made.toSorted())
    expect(page.activities().filter(({ status }) => status !== 'ok')).toEqual([])
  })
})
