import { expect, test } from 'vitest'
import { resume, run, runStreamed } from '@forerun/runner'
import { onFakeClock, sleep } from './fake-clock.js'
import {
  agentOf,
  calls,
  collect,
  failure,
  finish,
  never,
  resultsOf,
  tool,
  whole,
} from './support.js'

const said = (content) => ({ role: 'user', content })
const roles = ({ messages }) => messages.map(({ role }) => role[0]).join('')

test('a message enters the history after the results, skips no call, and has an event', async () => {
  const turn = [...whole('a'), () => stream.steer('Be brief.'), ...whole('b'), finish()]
  const agent = agentOf([turn, calls('a'), 'ok'], [tool('a'), tool('b')])
  const stream = runStreamed(agent, 'go')
  const events = await collect(stream)
  const result = await stream.result
  expect(agent.model.requests.map(roles)).toEqual(['u', 'uattu', 'uattuat'])
  expect([result.messages[4], result.undelivered]).toEqual([said('Be brief.'), []])
  expect(events.filter(({ type }) => type === 'steer')).toMatchObject([
    { message: said('Be brief.') },
  ])
  expect(stream.steer('Too late.')).toBe(false)
})

test('a run that would have ended takes another turn', async () => {
  const agent = agentOf([[() => stream.steer('And?'), finish('stop')], 'More.'])
  const stream = runStreamed(agent, 'go')
  expect(await stream.result).toMatchObject({ output: 'More.', undelivered: [] })
})

test('one that comes while the journal stores a result is in the next request', async () => {
  const agent = agentOf([calls('a'), 'ok'], [tool('a')])
  const journal = async (entry) => {
    await sleep(0)
    if (JSON.stringify(entry).includes('"role":"tool"')) stream.steer('Also.')
  }
  const stream = runStreamed(agent, 'go', { journal })
  await stream.result
  expect(agent.model.requests.map(roles)).toEqual(['u', 'uatu'])
})

test('one that comes while prepareTurn works is in that very request', async () => {
  const agent = agentOf(['ok'])
  const prepareTurn = async ({ messages }) => (await sleep(0), stream.steer('Also.'), { messages })
  const stream = runStreamed(agent, 'go', { prepareTurn })
  await stream.result
  expect(agent.model.requests.map(({ messages }) => messages)).toEqual([
    [said('go'), said('Also.')],
  ])
})

test.each([
  ['wait', calls('wait')],
  ['a run that has answered', 'Started.'],
])('it wakes %s', async (_, second) => {
  const tests = tool('tests', () => sleep(9000), { background: true })
  const result = await onFakeClock(() => {
    const stream = runStreamed(agentOf([calls('tests'), second, 'a', 'b'], [tests]), 'go')
    setTimeout(() => stream.steer('Status?'), 100)
    return stream.result
  })
  expect(result.turns.map(({ startedAt }) => startedAt)).toEqual([0, 0, 100, 9000])
})

test('what was not delivered comes back at a pause, the turn limit, the end and an abort', async () => {
  const start = (steps, options) => {
    const tools = [tool('pay', undefined, { needsApproval: true })]
    const stream = runStreamed(
      agentOf([[() => stream.steer('Hi'), ...steps]], tools),
      'go',
      options,
    )
    return stream.result
  }
  const controller = new AbortController()
  const last = runStreamed(agentOf(['ok']), 'go', { hooks: { onAgentEnd: () => last.steer('Hi') } })
  const ends = await Promise.all([
    start([...whole('pay'), finish()]),
    start([{ type: 'text-delta', delta: 'ok' }, finish('stop')], { maxTurns: 1 }),
    last.result,
    failure(start([() => controller.abort(), never], { signal: controller.signal })),
  ])
  expect(ends.map(({ status, code }) => status ?? code)).toEqual([
    'paused',
    'completed',
    'completed',
    'aborted',
  ])
  for (const end of ends) expect(end.undelivered).toEqual([said('Hi')])
})

test('one that comes while an approval is asked is taken at once, and decides nothing', async () => {
  const agent = agentOf([calls('pay'), 'ok'], [tool('pay', undefined, { needsApproval: true })])
  const taken = []
  const approve = async () => (await sleep(0), taken.push(stream.steer('Yes, pay.')), false)
  const stream = runStreamed(agent, 'go', { approve })
  const { calls: made, undelivered } = await stream.result
  expect([taken, made[0].status, undelivered]).toEqual([[true], 'denied', []])
  expect(agent.model.requests[1].messages.at(-1)).toEqual(said('Yes, pay.'))
})

test('a late result that comes with it is not reported as the words of the user', async () => {
  const tests = tool('tests', () => sleep(100).then(() => void stream.steer('Status?')), {
    background: true,
  })
  let stream
  const events = await onFakeClock(() =>
    collect((stream = runStreamed(agentOf([calls('tests'), 'Started.', 'a', 'b'], [tests]), 'go'))),
  )
  const { messages } = await stream.result
  expect(events.filter(({ type }) => type === 'steer')).toHaveLength(1)
  expect(messages.filter(({ role }) => role === 'user')).toEqual([said('go'), said('Status?')])
  expect(messages.filter(({ resultOf }) => resultOf)).toHaveLength(1)
})

test('anything but a user message is refused', async () => {
  const stream = runStreamed(agentOf(['ok']), 'go')
  expect(() => stream.steer({ role: 'assistant', content: 'x' })).toThrow('needs the role "user"')
  await stream.result
})

test(`resume adds messages after the paused turn's results, also across a second pause`, async () => {
  const tools = ['a', 'b'].map((name) => tool(name, undefined, { needsApproval: true }))
  const agent = agentOf([calls('a', 'b'), 'ok'], tools)
  const first = await run(agent, 'go')
  const second = await resume(agent, first.state, { approvals: { a: true }, messages: ['Hurry.'] })
  const result = await resume(agent, second.state, { approvals: { b: true } })
  expect([roles(result), resultsOf(result)]).toEqual(['uattua', ['a done', 'b done']])
})

test('one that is in the history has its event, also if the run stops while it is stored', async () => {
  const controller = new AbortController()
  const journal = ({ steered }) => void (steered && controller.abort())
  const heard = []
  const hooks = { onSteer: ({ message }) => void heard.push(message) }
  const stream = runStreamed(agentOf(['ok']), 'go', { journal, hooks, signal: controller.signal })
  stream.steer('Also.')
  const { messages, undelivered } = await failure(stream.result)
  expect([messages.at(-1), undelivered, heard]).toEqual([said('Also.'), [], [said('Also.')]])
})

test('one that prolongs a run is in the history before stopWhen pauses it', async () => {
  const agent = agentOf([[() => stream.steer('And?'), finish('stop')], 'More.'])
  const stream = runStreamed(agent, 'go', { stopWhen: () => true })
  const { state, undelivered } = await stream.result
  await resume(agent, state)
  expect([undelivered, agent.model.requests[1].messages.at(-1)]).toEqual([[], said('And?')])
})
