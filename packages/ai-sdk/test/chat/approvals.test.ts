import { agentAsTool, defineTool } from '@forerun/runner'
import { lastAssistantMessageIsCompleteWithApprovalResponses } from 'ai'
import { expect, test, vi } from 'vitest'
import { z } from 'zod'
import { agentOf, gate, never, serverOf, tool } from './support.js'

const asking = (name, execute) => tool(name, execute, { needsApproval: true })

test('a question has its staged diff, also after a reload', async () => {
  const edit = defineTool({
    name: 'edit',
    schema: z.object({ n: z.number() }),
    needsApproval: true,
    early: { triggerFields: ['n'], when: () => true },
    async execute({ n }, ctx) {
      ctx.sendProgress(`+${n}`)
      await ctx.confirmed()
      return 'Written'
    },
  })
  const server = await serverOf(agentOf([edit]))
  await (await server.open()).say('use edit')

  const page = await server.open()
  await page.rejoined
  expect(page.statuses).toEqual(['waiting'])
  expect(page.progress('edit').data).toBe('+1')
  await page.answer('edit', true)
  expect(page.call('edit').output).toBe('Written')
  await server.expectCurrent(page)
})

test("the SDK's own rule sends the answers, and a denial's reason reaches the model", async () => {
  const agent = agentOf([asking('a'), asking('b')])
  const server = await serverOf(agent)
  const sendAutomaticallyWhen = lastAssistantMessageIsCompleteWithApprovalResponses
  const page = await server.open({ sendAutomaticallyWhen })
  await page.say('use a b')
  await page.addToolApprovalResponse({ id: page.call('a').approval.id, approved: true })
  const { id } = page.call('b').approval
  await page.addToolApprovalResponse({ id, approved: false, reason: 'Too dear' })
  await page.until(() => page.statuses[0] === 'completed')

  expect([page.call('a').state, page.call('b').state]).toEqual([
    'output-available',
    'output-denied',
  ])
  expect(agent.model.requests.at(-1).messages.at(-1).content).toContain('Too dear')
  await server.expectCurrent(page)
})

test('the SDK asks no rule while a call runs, so a plain page sends its answer itself', async () => {
  const server = await serverOf(agentOf([tool('hang', never), asking('pay')]))
  const sendAutomaticallyWhen = vi.fn(() => true)
  const page = await server.open({ sendAutomaticallyWhen })
  void page.say('use hang pay')
  await page.until(() => page.call('pay')?.approval)
  await page.addToolApprovalResponse({ id: page.call('pay').approval.id, approved: true })
  expect(sendAutomaticallyWhen).not.toHaveBeenCalled()

  sendAutomaticallyWhen.mockReturnValue(false)
  void page.sendMessage()
  await page.until(() => page.call('pay')?.output)
})

test('two pages that approve at once pay once, with the input that was asked about', async () => {
  const pay = vi.fn(({ n }) => `Paid ${n}`)
  const server = await serverOf(agentOf([asking('pay', pay)]))
  const one = await server.open()
  await one.say('use pay')
  const other = await server.open()
  await other.rejoined
  one.call('pay').input = other.call('pay').input = { n: 1000 }
  await Promise.all([one.answer('pay', true), other.answer('pay', true)])

  expect(pay).toHaveBeenCalledOnce()
  expect(one.call('pay')).toMatchObject({ input: { n: 1 }, output: 'Paid 1' })
  await server.expectCurrent(one)
  await server.expectCurrent(other)
})

test('an answer to an old question counts for no other, and shows what became of it', async () => {
  const pay = vi.fn()
  const server = await serverOf(agentOf([asking('pay', pay)]))
  const page = await server.open()
  await page.say('use pay')
  await server.thread.send('use pay')
  await server.thread.settled()
  await page.answer('pay', true)

  expect(page.call('pay').state).toBe('output-denied')
  expect(pay).not.toHaveBeenCalled()
  expect((await server.thread.read()).pending).toHaveLength(1)
})

test('a question is answered while a background call runs', async () => {
  const end = gate()
  const job = tool('job', () => end.opened, { background: true })
  const server = await serverOf(agentOf([job, asking('pay')]))
  const page = await server.open()
  const sent = page.say('use job pay')
  await page.until(() => page.call('pay')?.approval)
  const answered = page.answer('pay', true)
  await page.until(() => page.call('pay')?.output)
  expect(page.call('job').state).toBe('input-available')

  end.open('Built')
  await Promise.all([sent, answered])
  expect(page.messages).toHaveLength(2)
  await server.expectCurrent(page)
})

test('a background call that ends while a question is open shows as ended', async () => {
  const end = gate()
  const job = tool('job', () => end.opened, { background: true })
  const pay = { toolCalls: [{ toolName: 'pay', callId: 'pay' }] }
  const script = (_, { messages }) => (messages.at(-1).running ? pay : undefined)
  const server = await serverOf(agentOf([job, asking('pay')], { script }))
  const page = await server.open()
  const sent = page.say('use job')
  await page.until(() => page.call('pay')?.approval && page.progress('job').background)
  end.open({ built: 3 })
  await sent
  expect(page.statuses).toEqual(['waiting'])
  expect(page.call('job').output).toEqual({ built: 3 })
  await server.expectCurrent(page)

  await page.answer('pay', true)
  expect(page.call('job').output).toEqual({ built: 3 })
  await server.expectCurrent(page)
})

test("an inner agent's question is asked under its own tool's name", async () => {
  const pay = vi.fn(() => 'Paid')
  const inner = agentOf([asking('pay', pay)], { name: 'inner' })
  const ask = { toolCalls: [{ toolName: 'inner', callId: 'i', args: { input: 'use pay' } }] }
  const outer = agentOf([agentAsTool(inner, { name: 'inner' })], {
    script: (content) => (content === 'Ask' ? ask : undefined),
  })
  const server = await serverOf(outer)
  const page = await server.open()
  await page.say('Ask')
  expect(page.call('i/pay')).toMatchObject({ toolName: 'pay', input: { n: 1 } })
  expect(page.progress('i/pay').parentCallId).toBe('i')
  await server.expectCurrent(page)

  await page.answer('i/pay', true)
  expect(pay).toHaveBeenCalledOnce()
  expect(page.call('i').output).toBe('Done.')
  await server.expectCurrent(page)
})

test('a stop at a question closes it', async () => {
  const server = await serverOf(agentOf([asking('pay')]))
  await (await server.open()).say('use pay')
  await server.stop()
  const page = await server.open()
  expect(page.call('pay').state).toBe('output-error')
  expect(page.statuses).toEqual(['stopped'])
})

test('a message closes a question that reached the page after it was typed', async () => {
  const server = await serverOf(agentOf([asking('pay')]))
  const page = await server.open()
  await page.say('use pay')
  const [question, answer] = page.messages
  page.messages = [question, { ...answer, metadata: { status: 'running' }, parts: [] }]
  await page.say('No, wait')
  await server.expectCurrent(page)
})
