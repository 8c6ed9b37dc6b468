import { run } from '@forerun/runner'
import { expect, test } from 'vitest'
import { call, resultsIn, stalling, start, tides } from './helpers.js'

/** The first call expects "High.", and gives `result` once the server has begun or ended that reply. */
async function play(result, { stalls }) {
  let finish
  const guessed = new Promise((resolve) => (finish = resolve))
  const turns = (body) => {
    const outputs = resultsIn(body).map(({ output }) => output)
    if (outputs.length === 0) return { reasoning: 'Hm.', toolCalls: [call()] }
    if (outputs.length === 2) return { text: outputs.join(' ') }
    const turn = { text: `It is ${outputs[0]}`, toolCalls: [call('moon')] }
    return stalls && outputs[0] === 'High.' ? { ...turn, ...stalling(3, finish) } : turn
  }
  const { agent, model, routes, allClosed, warn } = await start({ turns })
  async function* stream(request) {
    for await (const event of model.stream(request)) {
      if (request.guess && event.type === 'finish') setImmediate(finish)
      yield event
    }
  }
  const tools = [
    tides(() => guessed.then(() => result), { expect: 'High.' }),
    tides(() => 'Full.', { name: 'moon' }),
  ]
  const ended = await run(agent({ model: { stream }, tools }), 'Go')
  await allClosed()
  expect(warn).not.toHaveBeenCalled()
  expect([ended.messages[3].content, ended.output]).toEqual([`It is ${result}`, `${result} Full.`])
  return { turn: ended.turns[1], routes: routes() }
}

test('a right guess keeps the requests short', async () => {
  const { turn, routes } = await play('High.', { stalls: false })
  expect(turn.headStartMs).toBeGreaterThan(0)
  expect(routes).toEqual(['0 all', '0 new', '0 new'])
})

test.each([
  ['was aborted', true, ['0 all', '0 new', '1 all', '1 new']],
  ['had ended', false, ['0 all', '0 new', '0 all', '0 new']],
])('after a wrong guess whose reply %s, the real history goes out', async (_, stalls, expected) => {
  const { turn, routes } = await play('Low.', { stalls })
  expect(turn.wrongGuess).toBeDefined()
  expect(routes).toEqual(expected)
})
