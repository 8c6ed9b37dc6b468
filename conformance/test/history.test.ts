import { describe, expect, test } from 'vitest'
import { allAdapters } from '../src/adapters.js'
import { serve } from '../src/server.js'
import { modelTool, readTurn } from '../src/turn.js'
// A stored history with one turn from each adapter. Every later release has to take it.
import history from './fixtures/history-v1.json' with { type: 'json' }

describe.each(allAdapters)('$api, on a history from all three adapters', (adapter) => {
  async function sent(messages) {
    const server = await serve(adapter.answer('Hi'))
    await readTurn(adapter.model(server), { messages, tools: [modelTool('tides', 'port')] })
    return JSON.stringify(server.bodies[0])
  }
  const idsIn = (body) => [...body.matchAll(/id":"(?!rs_|only-)(.*?)"/g)].map(([, id]) => id)

  test("sends its own provider data and nobody else's", async () => {
    expect((await sent(history)).match(/only-[\w-]+/g)).toEqual([
      `only-${adapter.api}-1`,
      `only-${adapter.api}-2`,
    ])
  })

  test('gives each call an id of its own that the server takes, and its result the same', async () => {
    const first = adapter.api === 'chat' ? 'functions.tides:0' : expect.stringMatching(/^\w{9}$/)
    const ids = idsIn(await sent(history))
    expect(ids).toEqual([first, ids[0], 'same', 'same', expect.stringMatching(/^\w{9}$/), ids[4]])
    expect(new Set(ids).size).toBe(3)
  })

  test('keeps those ids as the history grows, so that a prompt cache still hits', async () => {
    expect(idsIn(await sent(history)).slice(0, 4)).toEqual(idsIn(await sent(history.slice(0, 5))))
  })

  test('sends no empty turn, and no name that the server would refuse', async () => {
    const body = await sent(history)
    expect(body).toContain('"name":"made_up_"')
    expect(body).not.toMatch(/"role":"assistant","content":(""|\[\])/)
  })
})
