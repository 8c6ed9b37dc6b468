import { expect, test, vi } from 'vitest'
import { agentAsTool, run, runStreamed } from '@forerun/runner'
import { executeToolProgressively } from '@forerun/tool-context'
import {
  agentOf,
  calls,
  collect,
  delta,
  failure,
  finish,
  gate,
  never,
  resultsOf,
  settle,
  start,
  tool,
} from './support.js'

const usage = { inputTokens: 1, outputTokens: 10 }
const asks = (toolName) => ({
  toolCalls: [{ toolName, callId: toolName, args: { input: `to ${toolName}` } }],
  usage,
})
const asTool = (name, turns, tools, options) =>
  agentAsTool(agentOf(turns, tools, { name }), { name, ...options })
const opening = [start('inner'), delta('inner', '{"input":"x"}')]

test('events reach the outer hooks and stream from any depth, and usage adds up', async () => {
  const dig = tool('dig', (_, ctx) => ctx.sendProgress(ctx.context))
  const deep = asTool('deep', [calls('dig'), { text: 'gold', usage }], [dig])
  const middle = asTool(
    'middle',
    ({ messages }) =>
      messages.length === 1 ? asks('deep') : `${messages[0].content}: ${messages[2].content}`,
    [deep],
  )
  const onToolProgress = vi.fn()
  const stream = runStreamed(agentOf([asks('middle'), 'ok'], [middle]), 'go', {
    hooks: { onToolProgress },
    context: 'app',
  })
  const events = await collect(stream)
  const result = await stream.result
  expect(onToolProgress.mock.calls).toMatchObject([
    [{ callId: 'dig', parentCallId: 'deep', agent: { name: 'deep' }, data: 'app' }],
  ])
  expect(
    events.filter(({ type }) => type === 'tool-end').map((e) => [e.callId, e.parentCallId]),
  ).toEqual([
    ['dig', 'deep'],
    ['deep', 'middle'],
    ['middle', undefined],
  ])
  expect(events.find(({ type }) => type === 'text-delta')).toMatchObject({
    delta: 'gold',
    parentCallId: 'deep',
  })
  expect(resultsOf(result)).toEqual(['to middle: gold'])
  const spent = events.filter(({ type }) => type === 'model-end').map(({ usage }) => usage)
  expect(spent).toHaveLength(6)
  expect(result.usage.inputTokens).toBe(spent.reduce((sum, each) => sum + each.inputTokens, 0))
})

test.each([
  ['tool-calls', ['read', 'finish', 'write']],
  ['filtered', ['read', 'finish']],
])(
  'under an unconfirmed call only early work begins, and then %s decides',
  async (reason, expected) => {
    const log = []
    const tools = [
      tool('read', () => log.push('read'), { early: true }),
      tool('write', () => log.push('write')),
    ]
    const inner = asTool('inner', [calls('read', 'write'), 'done'], tools, { early: true })
    await run(
      agentOf([[...opening, settle, () => log.push('finish'), finish(reason)], 'ok'], [inner]),
      'go',
    )
    expect(log).toEqual(expected)
  },
)

test('an abort reaches the inner tool, and the inner run ends before the outer call', async () => {
  const controller = new AbortController()
  const started = gate()
  const log = []
  const inner = asTool(
    'inner',
    [calls('slow')],
    [tool('slow', (_, ctx) => (started.open(ctx.signal), never()))],
  )
  const hooks = {
    onToolEnd: ({ callId }) => log.push(callId),
    onAgentError: ({ agent }) => log.push(`agent ${agent.name}`),
  }
  const ended = failure(
    run(agentOf([asks('inner')], [inner]), 'go', { hooks, signal: controller.signal }),
  )
  const signal = await started.opened
  controller.abort()
  await ended
  expect([signal.aborted, log]).toEqual([true, ['slow', 'agent inner', 'inner', 'agent main']])
})

test.each([
  [() => true, /^pay done$/],
  [undefined, /denied.*runs as a tool.*approve callback/],
])(
  'an inner approval goes to the outer approve, or with pause: false is denied (%#)',
  async (approve, content) => {
    const script = ({ messages }) => (messages.length === 1 ? calls('pay') : messages[2].content)
    const pay = tool('pay', undefined, { needsApproval: true })
    const inner = agentAsTool(agentOf(script, [pay]), { name: 'inner', pause: false })
    const result = await run(agentOf([asks('inner'), 'ok'], [inner]), 'go', { approve })
    expect([result.status, ...resultsOf(result)]).toEqual([
      'completed',
      expect.stringMatching(content),
    ])
  },
)

test(`a slow approver or hook does not use up the outer call's timeout`, async ({
  onTestFinished,
}) => {
  vi.useFakeTimers()
  onTestFinished(() => vi.useRealTimers())
  const slowYes = () => new Promise((resolve) => setTimeout(resolve, 1000, true))
  const inner = asTool(
    'inner',
    [calls('pay'), 'paid'],
    [tool('pay', undefined, { needsApproval: true })],
    { timeoutMs: 10 },
  )
  const result = run(agentOf([asks('inner'), 'ok'], [inner]), 'go', {
    approve: slowYes,
    hooks: { onToolStart: slowYes },
  })
  await vi.runAllTimersAsync()
  expect(resultsOf(await result)).toEqual(['paid'])
})

test.each([
  [{ text: 'I cannot.', finish: 'refusal' }, /"inner" was refused\. I cannot\./],
  [[new Error('down')], /model failed: down/],
])('an inner run that gives no answer is an error result (%#)', async (turn, content) => {
  expect(
    resultsOf(await run(agentOf([asks('inner'), 'ok'], [asTool('inner', [turn])]), 'go')),
  ).toEqual([expect.stringMatching(content)])
})

test('under another runtime the agent waits for confirmation', async () => {
  const agent = agentOf(['answer'])
  async function* chunks() {
    yield '{"input":"x"'
    await settle()
    expect(agent.model.requests).toEqual([])
    yield '}'
  }
  expect(
    await executeToolProgressively(agentAsTool(agent, { name: 'inner' }), chunks(), { callId: 'c' })
      .execution,
  ).toBe('answer')
})
