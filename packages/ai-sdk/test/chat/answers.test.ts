import { ModelError } from '@forerun/runner'
import { expect, test } from 'vitest'
import { agentOf, finish, gate, never, plain, serverOf, text, tool } from './support.js'

test('reasoning and text stream, and a page that rejoins has each word once', async () => {
  const rest = gate()
  const reasoning = { type: 'reasoning-delta', delta: 'Hm.' }
  const script = () => [reasoning, text('Good '), () => rest.opened, text('day'), finish()]
  const server = await serverOf(agentOf([], { script }))
  const page = await server.open()
  const sent = page.say('Hi')
  await page.until(() => page.texts[1] === 'Good ')
  await server.expectCurrent(page)
  expect(page.statuses).toEqual(['running'])

  const other = await server.open()
  await other.until(() => other.status === 'streaming')
  rest.open()
  await Promise.all([sent, other.rejoined])
  expect(plain(other.lastMessage)).toMatchObject({
    metadata: { status: 'completed' },
    parts: [
      { type: 'reasoning', text: 'Hm.', state: 'done' },
      { type: 'text', text: 'Good day', state: 'done' },
    ],
  })
  await server.expectCurrent(page)
  await server.expectCurrent(other)
})

test('a call shows its progress, and then its result', async () => {
  const end = gate()
  const count = tool('count', async (_, ctx) => {
    ctx.sendProgress({ done: 1 })
    await end.opened
    return { total: 2 }
  })
  const server = await serverOf(agentOf([count]))
  const page = await server.open()
  const sent = page.say('use count')
  await page.until(() => page.progress('count')?.data)
  expect(page.progress('count')).toEqual({ toolName: 'count', data: { done: 1 } })
  await server.expectCurrent(page)

  end.open()
  await sent
  expect(page.call('count')).toMatchObject({ input: { n: 1 }, output: { total: 2 } })
  expect(page.progress('count')).toEqual({ toolName: 'count' })
  await server.expectCurrent(page)
})

test('an approval runs the call, and a new message denies it', async () => {
  const server = await serverOf(agentOf([tool('pay', undefined, { needsApproval: true })]))
  const page = await server.open()
  await page.say('use pay')
  await server.expectCurrent(page)
  await page.answer('pay', true)
  expect(page.call('pay').output).toBe('pay done')
  await server.expectCurrent(page)

  await page.say('use pay')
  await page.say('No, wait')
  expect(page.statuses).toEqual(['completed', 'continued', 'completed'])
  expect((await server.request('/c1/stream')).status).toBe(204)
  expect(page.messages[3].parts[0].state).toBe('output-denied')
  await server.expectCurrent(page)
})

test('a stop ends the calls that run, and keeps the text', async () => {
  const script = (content) => (content === 'talk' ? [text('So'), never] : undefined)
  const server = await serverOf(agentOf([tool('hang', never)], { script }))
  const page = await server.open()
  const using = page.say('use hang')
  await page.until(() => page.call('hang'))
  await Promise.all([server.stop(), using])
  const talking = page.say('talk')
  await page.until(() => page.texts.includes('So'))
  await Promise.all([server.stop(), talking])

  expect(page.call('hang').errorText).toBe('It was stopped before it finished.')
  expect(page.progress('hang')).toEqual({ toolName: 'hang', stopped: true })
  expect(page.statuses).toEqual(['stopped', 'stopped'])
  expect(page.texts.at(-1)).toBe('So')
  await server.expectCurrent(page)
})

test("errors say nothing of the server's, but a tool's own reason is shown", async () => {
  const tools = [
    tool('broken', () => Promise.reject(new Error('secret'))),
    tool('picky', (_, ctx) => ctx.reject('Too big.')),
  ]
  const script = (_, { messages }) =>
    messages.length > 1 ? [new ModelError('model_http', 'secret')] : undefined
  const server = await serverOf(agentOf(tools, { script }))
  const page = await server.open()
  await page.say('use broken picky')

  expect(page.error.message).toBe('The model failed to answer.')
  expect(page.lastMessage.metadata).toMatchObject({ status: 'failed', code: 'model_http' })
  expect(page.call('broken').errorText).toBe('The tool failed.')
  expect(page.call('picky').errorText).toBe('The call was rejected: Too big.')
  expect(JSON.stringify(page.messages)).not.toContain('secret')
  await server.expectCurrent(page)
})
