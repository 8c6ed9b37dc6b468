import { expect, test } from 'vitest'
import { resume, run } from '@forerun/runner'
import { scriptedModel } from '@forerun/runner/testing'
import { agentOf, calls, failure, resultsOf, tool } from './support.js'

const worker = () =>
  agentOf(({ messages }) => (messages.length < 5 ? calls('a') : 'ok'), [tool('a')])

test('stopWhen runs one turn at a time, to the same end', async () => {
  const asked = []
  const stopWhen = ({ turn }) => asked.push(turn) > 0
  let result = await run(worker(), 'go', { stopWhen })
  while (result.status === 'paused') {
    expect(result.pending).toEqual([])
    result = await resume(worker(), JSON.parse(JSON.stringify(result.state)), { stopWhen })
  }
  expect(asked).toEqual([1, 2])
  expect(result.messages).toEqual((await run(worker(), 'go')).messages)
})

test('maxTurns counts the turns before a pause', async () => {
  const { state } = await run(worker(), 'go', { stopWhen: () => true })
  expect((await failure(resume(worker(), state, { maxTurns: 2 }))).code).toBe('max_turns')
})

test('prepareTurn chooses the history, tools and model of one turn', async () => {
  const agent = agentOf([calls('a'), 'ok'], [tool('a')])
  const model = scriptedModel([calls('a', 'b')])
  const prepareTurn = ({ turn, messages }) =>
    turn === 2 ? { model, tools: [tool('b')], messages: [messages[0], messages.at(-1)] } : undefined
  const result = await run(agent, 'go', { prepareTurn })
  expect(model.requests).toMatchObject([{ messages: [{ role: 'user' }], tools: [{ name: 'b' }] }])
  expect(resultsOf(result)).toEqual([
    'a done',
    expect.stringContaining('no tool named "a"'),
    'b done',
  ])
  expect(agent.model.requests[1].messages).toHaveLength(6)
})

test.each(['prepareTurn', 'stopWhen'])(
  'if %s throws, the run fails with its history',
  async (name) => {
    const cause = new Error('no queue')
    const error = await failure(run(worker(), 'go', { [name]: () => Promise.reject(cause) }))
    expect(error).toMatchObject({
      code: 'callback_failed',
      cause,
      message: `${name} threw: no queue`,
    })
    expect(error.messages[0]).toEqual({ role: 'user', content: 'go' })
  },
)
