import { agentAsTool, resume } from '@forerun/runner'
import { expect, test, vi } from 'vitest'
import { agentOn, calling, sleep, tool, tracing } from './helpers.js'

const payer = (more) =>
  agentOn(({ messages }) => (messages.length === 1 ? calling('search') : 'Paid.'), {
    tools: [tool(() => sleep(100), { early: false, needsApproval: true, ...more })],
  })
const statuses = (spans) => spans.map(({ attributes }) => attributes['forerun.run.status'])

test.each([
  ['is refused', {}, ['paused', 'completed']],
  ['runs an idempotent call again', { idempotent: true }, ['paused', undefined, 'completed']],
])('a second resume that %s leaves no span open', async (_, more, expected) => {
  const { run, spans, hooks } = tracing()
  const agent = payer(more)
  const { state, pending } = await run(agent)
  const click = () => resume(agent, state, { hooks, approvals: { [pending[0].callId]: true } })
  await Promise.all([Promise.allSettled([click(), sleep(10).then(click)]), vi.runAllTimersAsync()])
  expect(statuses(spans('invoke_agent'))).toEqual(expected)
})

test('a call whose inner agent pauses is neither aborted nor failed', async () => {
  const { run, spans } = tracing()
  const tools = [agentAsTool(payer(), { name: 'ask' })]
  await run(agentOn([calling('ask', { input: 'x' })], { tools }))
  const [{ attributes, status }] = spans('execute_tool ask')
  expect([attributes['forerun.tool.status'], status.code]).toEqual([undefined, 0])
  expect(statuses(spans('invoke_agent'))).toEqual(['paused', 'paused'])
})

test(`a chat span leaves out the output checks, and an agent's usage is the result's`, async () => {
  const { run, spans } = tracing({ captureContent: true })
  const check = ({ isAnswer }) => sleep(500).then(() => (isAnswer ? { reason: 'No.' } : undefined))
  const { usage } = await run(agentOn(['', 'A secret.'], { guardrails: { output: [check] } }))
  expect(spans('chat').map(({ duration }) => duration[0] * 1e9 + duration[1])).toEqual([0, 0])
  expect(spans('invoke_agent')[0].attributes).toMatchObject({
    'forerun.run.status': 'refused',
    'forerun.usage.estimated': true,
    'gen_ai.usage.input_tokens': usage.inputTokens,
  })
  expect(JSON.stringify(spans().map(({ attributes }) => attributes))).not.toContain('secret')
})

test(`an agent's usage includes a request on a wrong guess`, async () => {
  const { run, spans } = tracing()
  const tools = [tool(() => sleep(1000).then(() => 'Failed.'), { expect: 'Passed.' })]
  const result = await run(agentOn([calling('search'), 'Good.', 'Bad.'], { tools }))
  expect([result.output, spans('invoke_agent')[0].attributes['gen_ai.usage.input_tokens']]).toEqual(
    ['Bad.', result.usage.inputTokens],
  )
})
