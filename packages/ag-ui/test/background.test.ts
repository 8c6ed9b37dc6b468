import { agentAsTool, defineAgent, ModelError } from '@forerun/runner'
import { scriptedModel } from '@forerun/runner/testing'
import { describe, expect, test } from 'vitest'
import { connect, delta, finish, gate, start, tool, user } from './helpers.js'
import { calling, serveConversation, slowTool } from './conversation.js'

const text = (delta) => ({ type: 'text-delta', delta })
const look = tool('look', () => 'seen')
const resultOf = (id) => (event) => event.type === 'TOOL_CALL_RESULT' && event.toolCallId === id
const results = (app) => app.ofType('TOOL_CALL_RESULT').map((e) => [e.toolCallId, e.content])

/** A turn that calls `look` once `during` is done. */
const lookAfter = (during, id = 'l') => [start(id, 'look'), during, delta(id, '{}'), finish()]

test('progress reaches the page during a later turn, and the one result comes under its call', async () => {
  const [later, ended] = [gate(), gate()]
  async function* execute() {
    await later.opened
    yield 'half'
    await ended.opened
    return '12 passed'
  }
  const tools = [tool('tests', execute, { background: true }), look]
  const app = await serveConversation(
    [
      calling('tests', 't'),
      lookAfter(() => (later.open(), progress)),
      [text('Waiting.'), finish('stop')],
      'All pass.',
      'Done',
    ],
    tools,
  )
  const progress = app.sees(({ content }) => content?.data === 'half')
  void app.sees(({ type }) => type === 'TEXT_MESSAGE_END').then(ended.open)

  expect((await app.say('Test')).result).toBe('All pass.')
  expect(app.activities('t').map((a) => [a.status, a.background, a.data])).toEqual([
    ['running', undefined, undefined],
    ['running', true, undefined],
    ['running', true, 'half'],
    ['ok', true, 'half'],
  ])
  expect(results(app)).toEqual([
    ['l', 'seen'],
    ['t', '12 passed'],
  ])
  expect(app.histories[0].at(-2)).toMatchObject({ resultOf: 't' })
  await app.expectRoundTrip()
})

test('a call that ends in time leaves an ordinary result', async () => {
  const quick = tool('tests', () => 'passed', { background: { afterMs: 60_000 } })
  const app = await serveConversation([calling('tests', 't'), 'Done', 'Done'], [quick])
  await app.say('Test')

  expect(app.activities('t').some(({ background }) => background)).toBe(false)
  await app.expectRoundTrip()
})

describe('the next request has the same history', () => {
  test('after results that came together, in another order than their calls', async () => {
    const [a, b] = [slowTool('a'), slowTool('b')]
    const both = { toolCalls: ['a', 'b'].map((name) => ({ toolName: name, callId: name })) }
    async function endBoth() {
      b.end(new Error('private-host is down'))
      await app.sees(resultOf('b'))
      a.end('fine')
      await app.sees(resultOf('a'))
    }
    const app = await serveConversation(
      [both, lookAfter(endBoth), 'Done', 'Done'],
      [a.tool, b.tool, look],
    )
    await app.say('Go')

    expect(app.histories[0].filter(({ resultOf }) => resultOf)).toHaveLength(2)
    expect(JSON.stringify(app.events)).not.toContain('private')
    await app.expectRoundTrip()
  })

  test.each([
    ['wait', {}, 'ok'],
    ['cancel_call', { call_id: 't' }, 'aborted'],
  ])('after the model has called %s', async (name, args, status) => {
    const slow = slowTool('tests')
    const hooks = { onToolStart: ({ tool }) => tool.name === 'wait' && slow.end('passed') }
    const script = [calling('tests', 't'), calling(name, 'w', args), 'Done', 'Done']
    const app = await serveConversation(script, [slow.tool], { hooks })
    await app.say('Go')

    expect(app.activities('t').at(-1).status).toBe(status)
    await app.expectRoundTrip()
  })

  test('with a model that gives every call one id', async () => {
    let end
    const tests = tool('tests', () => new Promise((resolve) => (end = resolve)), {
      background: true,
    })
    const endIt = () => (end('passed'), app.sees(({ content }) => content === 'passed'))
    const run = [calling('tests', 'c'), lookAfter(endIt, 'c'), calling('look', 'c'), 'Done']
    const app = await serveConversation([...run, ...run, 'Done'], [tests, look])
    await app.say('Go')
    await app.expectRoundTrip()
    await app.expectRoundTrip()

    expect(new Set(results(app).map(([id]) => id)).size).toBe(6)
  })

  test('after a pause, which lets the call end, and a message beside the answer', async () => {
    const slow = slowTool('tests')
    const pay = tool('pay', () => 'paid', { needsApproval: true })
    const hooks = {
      onModelEnd: ({ message }) => message.toolCalls?.[0].callId === 'p' && slow.end('passed'),
    }
    const script = [calling('tests', 't'), calling('pay', 'p'), 'Done', 'Done']
    const app = await serveConversation(script, [slow.tool, pay], { hooks })
    await app.say('Go')
    expect(results(app)).toEqual([['t', 'passed']])

    app.client.addMessage(user('And a receipt'))
    expect((await app.answer({ approved: true })).result).toBe('Done')
    await app.expectRoundTrip()
  })

  test.each([
    ['at once', []],
    ['in mid-text', [text('So')]],
  ])('after a model that failed %s, which aborts the call', async (_, steps) => {
    const script = [calling('tests', 't'), [...steps, new ModelError('model_http', 'down')], 'Done']
    const app = await serveConversation(script, [slowTool('tests').tool])
    await app.say('Go')

    expect(app.events.at(-1).type).toBe('RUN_ERROR')
    expect(app.activities('t').at(-1).status).toBe('aborted')
    await app.expectRoundTrip()
  })
})

test('if the page leaves, the call is aborted, and the model is later told that it has no result', async () => {
  const aborted = gate()
  const hooks = { onToolEnd: ({ status }) => aborted.open(status) }
  const script = [calling('tests', 't'), calling('wait', 'w'), 'Done']
  const app = await serveConversation(script, [slowTool('tests').tool], { hooks })
  const waits = app.sees(({ content }) => content?.toolName === 'wait')
  const running = app.say('Go')
  await waits
  const initialMessages = structuredClone(app.client.messages)
  app.client.abortRun()
  await running

  expect(await aborted.opened).toBe('aborted')
  await connect(app.url, { initialMessages }).say('Well?')
  expect(app.model.requests[2].messages.filter(({ role }) => role === 'tool')).toMatchObject([
    { callId: 't', running: true },
    { callId: 'w', isError: true },
    { resultOf: 't', isError: true, content: expect.stringContaining('no result') },
  ])
})

test('without its secret, a thread has the late result as an ordinary one', async () => {
  const slow = slowTool('tests')
  const endIt = () => (slow.end('passed'), app.sees(resultOf('t')))
  const app = await serveConversation(
    [calling('tests', 't'), lookAfter(endIt), 'Done'],
    [slow.tool, look],
  )
  await app.say('Go')
  const other = await serveConversation(['Done'], [slow.tool, look])
  await connect(other.url, { initialMessages: app.client.messages }).say('Well?')

  const sent = other.model.requests[0].messages.filter(({ role }) => role === 'tool')
  expect(sent.map(({ content }) => content)).toEqual(['passed', 'seen'])
})

test('an inner agent in the background speaks during later turns, under its own call', async () => {
  const later = gate()
  const model = scriptedModel([[() => later.opened, text('Found.'), finish('stop')]])
  const ask = agentAsTool(defineAgent({ name: 'inner', model }), { name: 'ask', background: true })
  const script = [
    calling('ask', 'a', { input: 'Find' }),
    lookAfter(() => (later.open(), app.sees(resultOf('a')))),
    'Done',
    'Done',
  ]
  const app = await serveConversation(script, [ask, look])
  await app.say('Go')

  const [{ subagentRunId, parentToolCallId }] = app.ofType('SUBAGENT_STARTED')
  expect(parentToolCallId).toBe('a')
  expect(app.client.messages).toContainEqual(
    expect.objectContaining({ role: 'assistant', content: 'Found.', subagentRunId }),
  )
  await app.expectRoundTrip()
})
