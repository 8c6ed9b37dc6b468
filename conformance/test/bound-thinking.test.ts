import { defineAgent, defineTool, run } from '@forerun/runner'
import { describe, expect, test } from 'vitest'
import { serveTurns } from '../src/scripted-model.js'
import { modelRequest } from '../src/turn.js'
import { targets } from '../src/targets.js'

const tools = [
  defineTool({ name: 'look', schema: { type: 'object' }, execute: () => 'x'.repeat(300) }),
]
const look = (id) => ({ thinks: true, calls: [{ id, name: 'look', args: '{}' }] })
const more = { role: 'user', content: 'More' }

async function begin(target, ...turns) {
  const server = await serveTurns(...turns)
  const model = targets[target](server)
  const ask = async (input, instructions = 'A') =>
    (await run(defineAgent({ name: 'a', model, tools, instructions }), input)).messages
  const thinkingSent = () =>
    server.bodies.map((body) => JSON.stringify(body).split('"signature"').length - 1)
  return { server, ask, thinkingSent }
}

describe.each(['claude', 'AI SDK claude'])('%s', (target) => {
  test('keeps thinking until its prefix changes, and keeps what is thought after that', async () => {
    const { server, ask, thinkingSent } = await begin(target, look('a'), look('b'))
    const stored = JSON.parse(JSON.stringify(await ask('Go')))
    server.turns.push(look('c'))
    await ask([...stored, more], 'B')
    expect(thinkingSent()).toEqual([0, 1, 2, 0, 1])
    expect(server.refusals).toEqual([])
  })

  test('an edit in place costs only the thinking after it', async () => {
    const { server, ask, thinkingSent } = await begin(target, look('a'), look('b'))
    const history = await ask('Go')
    history[4].content = 'y'.repeat(300)
    await ask([...history, more])
    expect(thinkingSent().at(-1)).toBe(2)
    expect(server.refusals).toEqual([])
  })

  test('stored thinking without a fingerprint goes back, and is refused once at most', async () => {
    const { server, ask, thinkingSent } = await begin(target)
    const old = JSON.parse(JSON.stringify(await ask('Go')), (key, value) =>
      key === 'boundTo' ? undefined : value,
    )
    await ask([...old, more])
    server.turns.push(look('a'))
    await ask([...old, more], 'B')
    expect(thinkingSent()).toEqual([0, 1, 0, 1])
    expect(server.refusals).toHaveLength(1)
  })

  test('the thinking of a turn that the runner cuts has its fingerprint too', async () => {
    const model = targets[target](await serveTurns({ ...look('a'), end: 'drop' }))
    const controller = new AbortController()
    let readSoFar, partial
    const replySoFar = (read) => (readSoFar = read)
    for await (const event of model.stream(
      modelRequest({ signal: controller.signal, replySoFar }),
    )) {
      if (event.type !== 'tool-call-start') continue
      partial = readSoFar('cut')
      controller.abort()
      break
    }
    expect(Object.values(partial.providerData)).toMatchObject([{ boundTo: expect.any(String) }])
  })

  test('goes on after a cut in mid-text, and keeps the prefix of that request', async () => {
    const { server, ask, thinkingSent } = await begin(target, { text: 'Once up', end: 'length' })
    await ask([...(await ask(await ask('Go'))), more])
    expect(server.bodies[1].messages.at(-1).content).toEqual([{ type: 'text', text: 'Continue.' }])
    expect(thinkingSent()).toEqual([0, 0, 1])
  })
})

test('an older Claude keeps its thinking, and takes a prefill', async () => {
  const { server, ask, thinkingSent } = await begin('claude 4.5')
  await ask([...(await ask('Go')), more, { role: 'assistant', content: '{' }], 'B')
  expect(thinkingSent()).toEqual([0, 1])
  expect(server.bodies[1].messages.at(-1).role).toBe('assistant')
})
