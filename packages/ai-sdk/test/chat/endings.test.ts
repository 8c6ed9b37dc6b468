import { memoryStore } from '@forerun/threads'
import { expect, test } from 'vitest'
import { agentOf, finish, gate, never, plain, serverOf, text, tool } from './support.js'

const refusing = (word) => (given) =>
  JSON.stringify(given.output ?? given.input).includes(word) ? { reason: 'Not that.' } : undefined

test('a refused message gets the reason, and the chat goes on', async () => {
  const server = await serverOf(agentOf([], { guardrails: { input: [refusing('rude')] } }))
  const page = await server.open()
  await page.say('rude')
  expect(page.lastMessage.metadata).toEqual({ status: 'refused', reason: 'Not that.' })
  await page.say('Hi')
  expect(plain(page.messages.slice(2))).toEqual(await server.load())
})

test.each([false, true])(
  'a refused answer does not stay (streamUnchecked: %s)',
  async (streamUnchecked) => {
    const checked = gate()
    const check = async (given) => (await checked.opened, refusing('secret')(given))
    const guardrails = { output: [check], streamUnchecked }
    const server = await serverOf(agentOf([], { guardrails, script: () => 'A secret' }))
    const page = await server.open()
    const sent = page.say('Hi')
    if (streamUnchecked) await page.until(() => page.texts.includes('A secret'))
    checked.open()
    await sent
    expect(page.texts).toEqual(['Hi'])
    expect(page.lastMessage.metadata).toEqual({ status: 'refused', reason: 'Not that.' })
    await server.expectCurrent(page)
  },
)

test('text that has passed its checks comes before its calls', async () => {
  const turn = { text: 'Let me see', toolCalls: [{ toolName: 'look' }] }
  const script = (content) => (content === 'Hi' ? turn : undefined)
  const guardrails = { output: [refusing('secret')] }
  const server = await serverOf(agentOf([tool('look')], { guardrails, script }))
  const page = await server.open()
  await page.say('Hi')
  expect(page.texts).toEqual(['Hi', 'Let me see', 'Done.'])
  await server.expectCurrent(page)
})

test('an answer that ran out of tokens says so', async () => {
  const server = await serverOf(agentOf([], { script: () => [text('So'), finish('length')] }))
  const page = await server.open()
  await page.say('Hi')
  expect(page.statuses).toEqual(['truncated'])
  await server.expectCurrent(page)
})

test('a cut connection does not look finished, and stops nothing', async () => {
  const [rest, end] = [gate(), gate()]
  const turn = [text('A'), () => rest.opened, text('B'), () => end.opened, finish()]
  const server = await serverOf(agentOf([], { script: () => turn }))
  const page = await server.open()
  const sent = page.say('Hi')
  await page.until(() => page.texts.includes('A'))
  server.cut()
  await sent
  expect(page.statuses).toEqual(['running'])

  rest.open()
  const rejoined = page.resumeStream()
  await page.until(() => page.texts.includes('AB'))
  end.open()
  await rejoined
  await server.expectCurrent(page)
})

test('pages that rejoin after the run has ended get its end', async () => {
  const end = gate()
  const server = await serverOf(agentOf([tool('slow', () => end.opened)]))
  const cut = await server.open()
  const sent = cut.say('use slow')
  await cut.until(() => cut.call('slow'))
  await Promise.all([cut.stop(), sent])
  const loaded = await server.open({ resume: false })
  end.open('Late')
  await server.thread.settled()

  for (const page of [cut, loaded]) {
    await page.resumeStream()
    expect(page.call('slow').output).toBe('Late')
    await server.expectCurrent(page)
  }
  expect((await server.request('/c1/stream')).status).toBe(204)
})

test('a page rejoins on another process, which has taken up the run', async () => {
  const store = memoryStore()
  const dying = await serverOf(agentOf([], { script: () => [text('Lost'), never] }), { store })
  const page = await dying.open()
  const sent = page.say('Hi')
  await page.until(() => page.texts.includes('Lost'))
  await dying.threads.close({ graceMs: 0 })
  await sent
  expect(page.error.message).toContain('closing')
  expect(page.statuses).toEqual(['running'])

  const next = await serverOf(agentOf(), { store })
  const reloaded = await next.open()
  await reloaded.rejoined
  expect(reloaded.texts).toEqual(['Hi', 'Heard.'])
  await next.expectCurrent(reloaded)
})

test('a page on one process follows a run in another, through its loss', async () => {
  const store = memoryStore()
  const stuck = tool('pay', (_, ctx) => (ctx.sendProgress('Paying'), never()))
  const dying = await serverOf(agentOf([stuck]), { store })
  const next = await serverOf(agentOf([stuck]), { store })
  await dying.thread.send('use pay')
  const page = await next.open()
  await page.until(() => page.progress('pay')?.data)
  await dying.threads.close({ graceMs: 0 })
  await page.rejoined
  expect(page.call('pay').state).toBe('output-error')
  await next.expectCurrent(page)
})

test('a chat that is deleted under a page ends its response', async () => {
  const server = await serverOf(agentOf([tool('hang', never)]))
  const page = await server.open()
  const sent = page.say('use hang')
  await page.until(() => page.call('hang'))
  await server.thread.delete()
  await sent
  expect(plain(page.lastMessage)).toMatchObject({ parts: [], metadata: { status: 'stopped' } })
})

test('an imported history shows, also where it uses an id twice', async () => {
  const server = await serverOf(agentOf())
  const call = { callId: 'c', toolName: 'look' }
  const turn = (content) => [
    { role: 'assistant', content: '', toolCalls: [{ ...call, args: {} }] },
    { role: 'tool', ...call, content },
  ]
  await server.thread.import([{ role: 'user', content: 'Hi' }, ...turn('one'), ...turn('two')])
  const page = await server.open()
  expect([page.call('c').output, page.call('c#2').output]).toEqual(['one', 'two'])
  await server.expectCurrent(page)
})
