import { expect, test } from 'vitest'
import { run } from '@forerun/runner'
import { agentOf, calls, resultsOf, throughJson, tool } from './support.js'

const summary = { role: 'user', content: 'Summary' }
const question = { role: 'user', content: 'And now?' }
const tools = [tool('a'), tool('b')]
const shape = (messages) => messages.map(({ role, toolName }) => toolName ?? role).join(' ')
const history = async () => (await run(agentOf([calls('a', 'b'), 'ok'], tools), 'go')).messages

test.each([
  ['as they are', (messages) => messages],
  ['copied', throughJson],
])('a summary before the last result, %s, keeps that whole turn', async (_, copy) => {
  const prepareTurn = ({ turn, messages }) =>
    turn === 3 ? { history: [summary, ...copy(messages.slice(-1))] } : undefined
  const agent = agentOf([calls('a', 'b'), { text: 'Again.', ...calls('a', 'b') }, 'ok'], tools)
  const { messages } = await run(agent, 'go', { prepareTurn })
  expect([shape(messages), messages[1].content]).toEqual(['user assistant a b assistant', 'Again.'])
})

test('every slice of a history works as input', async () => {
  const messages = await history()
  for (let from = 0; from <= messages.length; from++) {
    const result = await run(agentOf(['ok']), [...messages.slice(from), question])
    expect(resultsOf(result)).toEqual(from <= 1 ? ['a done', 'b done'] : [])
  }
})

test('results that follow a summary in the input are kept, under a call', async () => {
  const input = [summary, ...(await history()).slice(-2), question]
  const { messages } = await run(agentOf(['ok']), input)
  expect(shape(messages)).toBe('user assistant b assistant user assistant')
})
