import { agentAsTool, defineTool, ModelError } from '@forerun/runner'
import { expect, test } from 'vitest'
import { z } from 'zod'
import { agentOf, finish, gate, never, plain, serverOf, text, tool } from './support.js'

const start = (name) => ({ type: 'tool-call-start', callId: name, toolName: name })
const args = (callId, delta) => ({ type: 'tool-call-delta', callId, delta })

test('progress shows while the arguments stream, and a discard takes it back', async () => {
  const [broken, retried] = [gate(), gate()]
  const read = defineTool({
    name: 'read',
    schema: z.object({ path: z.string(), why: z.string() }),
    early: { triggerFields: ['path'] },
    execute: ({ path }, ctx) => (ctx.sendProgress(`Opened ${path}`), never()),
  })
  const turns = [
    [
      text('One moment'),
      start('read'),
      args('read', '{"path":"a.txt","why":"be'),
      () => broken.opened,
      new ModelError('model_stream_cut', 'Reset', { retryable: true }),
    ],
    [text('Again'), () => retried.opened, finish()],
  ]
  const server = await serverOf(agentOf([read], { script: () => turns.shift() }))
  const page = await server.open()
  const sent = page.say('Read it')
  await page.until(() => page.progress('read')?.data === 'Opened a.txt')
  expect(page.call('read')).toMatchObject({
    state: 'input-streaming',
    input: { path: 'a.txt', why: 'be' },
  })
  await server.expectCurrent(page)

  broken.open()
  await page.until(() => page.texts.includes('Again'))
  retried.open()
  await sent
  expect(plain(page.lastMessage.parts)).toEqual([{ type: 'text', text: 'Again', state: 'done' }])
  await server.expectCurrent(page)
})

test("an attempt's progress goes when the attempt is thrown away", async () => {
  const [failed, written] = [gate(), gate()]
  const read = defineTool({
    name: 'read',
    schema: z.object({ path: z.string() }),
    early: { triggerFields: ['path'] },
    async execute(_, ctx) {
      if (ctx.attempt > 1) return 'Read'
      ctx.sendProgress('Opened a')
      await failed.opened
      throw new Error('Too early')
    },
  })
  const turn = [
    start('read'),
    args('read', '{"path":"a"'),
    () => written.opened,
    args('read', '}'),
    finish('tool-calls'),
  ]
  const script = (content) => (content === 'Read' ? turn : undefined)
  const server = await serverOf(agentOf([read], { script }))
  const page = await server.open()
  const sent = page.say('Read')
  await page.until(() => page.progress('read')?.data)
  failed.open()
  await page.until(() => !page.progress('read').data)
  written.open()
  await sent
  await server.expectCurrent(page)
})

test('a message steers the run, and a background call moves down to the new answer', async () => {
  const end = gate()
  const job = tool('job', (_, ctx) => (ctx.sendProgress(1), end.opened), { background: true })
  const server = await serverOf(agentOf([job]))
  const page = await server.open()
  const first = page.say('use job')
  await page.until(() => page.progress('job')?.background && page.texts.includes('Done.'))
  const second = page.say('And now?')
  await first
  await page.until(() => page.texts.includes('Heard.') && page.status === 'streaming')
  expect(page.statuses).toEqual(['continued', 'running'])
  expect(page.lastMessage.parts[0]).toMatchObject({ toolName: 'job', state: 'input-available' })
  await server.expectCurrent(page)

  const reloaded = await server.open()
  await reloaded.until(() => reloaded.status === 'streaming')
  end.open('Built')
  await Promise.all([second, reloaded.rejoined])
  expect(page.parts.filter(({ toolName }) => toolName)).toMatchObject([{ output: 'Built' }])
  await server.expectCurrent(page)
  await server.expectCurrent(reloaded)
})

test('a page that loads while a message is queued gets both answers', async () => {
  const end = gate()
  const server = await serverOf(agentOf([tool('slow', () => end.opened)]))
  const page = await server.open()
  const first = page.say('use slow')
  await page.until(() => page.call('slow'))
  await server.thread.send('Hurry', { id: 'm2' })

  const reloaded = await server.open()
  await reloaded.until(() => reloaded.status === 'streaming')
  expect(reloaded.lastMessage.id).toBe('m2')
  end.open('Late')
  await Promise.all([first, reloaded.rejoined])
  expect(reloaded.statuses).toEqual(['continued', 'completed'])
  await server.expectCurrent(reloaded)
  // The page that never had the message can tell that there is more.
  expect(page.statuses).toEqual(['continued'])
})

test('a page stays busy after the response that it steered has ended', async () => {
  const end = gate()
  const script = (content) => (content === 'Hurry' ? [never] : undefined)
  const server = await serverOf(agentOf([tool('slow', () => end.opened)], { script }))
  const page = await server.open()
  const first = page.say('use slow')
  await page.until(() => page.call('slow'))
  void page.say('Hurry')
  await expect.poll(async () => (await server.load()).length).toBe(3)
  end.open('Late')
  await first
  await expect.poll(() => page.status).toBe('streaming')
})

test("an inner agent's text and calls show on the call that it serves", async () => {
  const end = gate()
  const look = tool('look', (_, ctx) => (ctx.sendProgress('half'), end.opened))
  const turn = { text: 'Looking', toolCalls: [{ toolName: 'look', callId: 'l', args: { n: 2 } }] }
  const script = (_, { messages }) => (messages.length === 1 ? turn : undefined)
  const inner = agentOf([look], { name: 'inner', script })
  const ask = { toolCalls: [{ toolName: 'inner', callId: 'i', args: { input: 'Go' } }] }
  const outer = agentOf([agentAsTool(inner, { name: 'inner' })], {
    script: (content) => (content === 'Ask' ? ask : undefined),
  })
  const server = await serverOf(outer)
  const page = await server.open()
  const sent = page.say('Ask')
  await page.until(() => page.progress('i')?.calls?.[0].data)
  expect(page.progress('i')).toMatchObject({
    text: 'Looking\n\n',
    calls: [{ toolCallId: 'i/l', toolName: 'look', input: { n: 2 }, status: 'running' }],
  })
  await server.expectCurrent(page)
  end.open('Seen')
  await sent
  expect(page.call('i').output).toBe('Done.')
  await server.expectCurrent(page)
})

test('files go both ways', async () => {
  const image = { type: 'image', data: 'AAAA', mediaType: 'image/png' }
  const agent = agentOf([tool('draw', () => 'A chart', { toModelOutput: () => [image] })], {
    script: (content, { messages }) =>
      messages.length === 1 ? { toolCalls: [{ toolName: 'draw' }] } : undefined,
  })
  const server = await serverOf(agent)
  const page = await server.open()
  const files = [
    { type: 'file', mediaType: 'image/png', url: 'data:image/png;base64,BBBB' },
    { type: 'file', mediaType: 'text/csv', url: 'data:text/csv;base64,YSxi', filename: 'ä b.csv' },
  ]
  await page.sendMessage({ text: 'Draw', files })

  expect(agent.model.requests[0].messages[0].content).toHaveLength(3)
  expect(page.lastMessage.parts).toContainEqual({ ...files[0], url: 'data:image/png;base64,AAAA' })
  await server.expectCurrent(page)
})

test('a call that is cut off by a stop does not stay open', async () => {
  const script = () => [start('slow'), args('slow', '{"n":'), never]
  const server = await serverOf(agentOf([tool('slow')], { script }))
  const page = await server.open()
  const sent = page.say('Go')
  await page.until(() => page.call('slow'))
  await Promise.all([server.stop(), sent])
  expect(page.parts.filter(({ state }) => /^input/.test(state))).toEqual([])
  expect(page.statuses).toEqual(['stopped'])
  await server.expectCurrent(page)
})

test("a background call's end is shown without the words that tell the model of it", async () => {
  const end = gate()
  const job = tool('job', async (_, ctx) => (await end.opened, ctx.reject('Too big.')), {
    background: true,
  })
  const server = await serverOf(agentOf([job]))
  const page = await server.open()
  const sent = page.say('use job')
  await page.until(() => page.progress('job')?.background)
  end.open()
  await sent
  expect(page.call('job').errorText).toBe('The call was rejected: Too big.')
  await server.expectCurrent(page)
})
