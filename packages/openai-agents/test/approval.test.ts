import { ForerunRunner } from '@forerun/openai-agents'
import { Agent, Runner, RunState } from '@openai/agents'
import { describe, expect, test } from 'vitest'
import { z } from 'zod'
import { finished, gate, manualServer, MODES, searchTool, start, until } from './helpers.js'

/** The state of a paused run, after a trip through a string. */
async function restored(agent, result) {
  return RunState.fromString(agent, result.state.toString())
}

describe.each(MODES)('$api, stream: $stream', (mode) => {
  test('a call waits for approval, and runs once in the resumed run', async () => {
    const { tool, attempts } = searchTool({ needsApproval: true, early: undefined })
    const { turn, server, ended, agent, run, lines } = await start(mode, { tools: [tool] })
    turn.call('search', '{"query":"tide"}').finish()
    const state = await restored(agent, await ended)
    expect(lines).toEqual([])
    state.approve(state.getInterruptions()[0])
    const resumed = run(state)
    expect(await server.done()).toEqual(['hits for tide'])
    expect((await resumed).finalOutput).toBe('Done.')
    expect(lines).toEqual(['search start 1', 'search end ok'])
    expect(attempts[0].messages).toEqual([{ role: 'user', content: 'go' }])
  })

  test('a resumed run repeats no event of the paused one', async () => {
    const { tool } = searchTool({ needsApproval: true, early: undefined })
    const { turn, ended, agent, run, lines, fields } = await start(mode, { tools: [tool] })
    turn.call('search', '{"query":"tide"}').call('search', '{"query" "moon"}').finish()
    const state = await restored(agent, await ended)
    for (const item of state.getInterruptions()) state.approve(item)
    // The SDK sends the broken arguments back, and the server refuses those.
    expect((await run(state)).status).toBe(400)
    expect(lines).toEqual(['search end invalid_json', 'search start 1', 'search end ok'])
    expect(fields).toEqual(['query'])
  })

  test('a denied call never runs, also when the denial holds for later calls', async () => {
    const early = { triggerFields: ['query'], when: () => true }
    const { tool } = searchTool({
      needsApproval: true,
      early,
      execute: (_, ctx) => ctx.confirmed(),
    })
    const { turn, server, ended, agent, run, lines } = await start(mode, { tools: [tool] })
    turn.call('search', '{"query":"tide"}').finish()
    const state = await restored(agent, await ended)
    lines.length = 0
    state.reject(state.getInterruptions()[0], { alwaysReject: true, message: 'Never.' })
    const resumed = run(state)
    const next = await server.next()
    next.call('search', '{"query":"moon"}').finish()
    expect(await server.done()).toEqual(['Never.', 'Never.'])
    await resumed
    expect(lines).toEqual(['search end denied', 'search end denied'])
  })

  test('early.when starts a harmless call, and leaves the others to approval', async () => {
    const { tool, attempts } = searchTool({
      early: { triggerFields: ['query'], when: ({ query }) => query === 'ls' },
      needsApproval: ({ query }) => query !== 'ls',
    })
    const { turn, ended, lines } = await start(mode, { tools: [tool] })
    turn.call('search', '{"query":"ls"')
    await until(() => attempts.length)
    turn.args('}').call('search', '{"query":"rm"}').finish()
    const { interruptions } = await ended
    expect(interruptions.map((item) => item.arguments)).toEqual(['{"query":"rm"}'])
    expect(lines).toEqual(['search start 1 early', 'search end ok'])
  })

  test('a call whose approval rule throws does not run', async () => {
    const needsApproval = () => Promise.reject(new Error('policy is down'))
    const { tool, attempts } = searchTool({ needsApproval, early: undefined })
    const { turn, server } = await start(mode, { tools: [tool] })
    turn.call('search', '{"query":"tide"}').finish()
    expect(await server.done()).toEqual([expect.stringContaining('policy is down')])
    expect(attempts).toEqual([])
  })
})

describe('under a plain Runner', () => {
  async function startPlain(tool, text) {
    const server = await manualServer('chat')
    const agent = new Agent({ name: 'a', model: server.model, tools: [tool] })
    const ended = finished(new Runner(), agent, 'go')
    const turn = await server.next()
    turn.call('search', text).finish()
    return { server, agent, ended }
  }

  test('the rule gets validated arguments, and approval works', async () => {
    const { tool } = searchTool({ needsApproval: ({ limit }) => limit === 3, early: undefined })
    const { server, agent, ended } = await startPlain(tool, '{"query":"tide","limit":"3"}')
    const state = await restored(agent, await ended)
    state.approve(state.getInterruptions()[0])
    const resumed = finished(new Runner(), agent, state)
    expect(await server.done()).toEqual(['hits for tide'])
    await resumed
  })

  test('arguments that pass only a second check do not get around approval', async () => {
    let valid = false
    const schema = z.object({ query: z.string() }).refine(() => valid)
    const { tool, attempts } = searchTool({
      schema,
      needsApproval: true,
      early: undefined,
      coerce: false,
    })
    const { server, agent } = await startPlain(tool, '{"query":"tide"}')
    agent.on('agent_tool_start', () => (valid = true))
    expect(await server.done()).toEqual([expect.stringContaining('did not run: it turned out')])
    expect(attempts).toEqual([])
  })
})

test('a streamed run is complete only when the hooks have had its events', async () => {
  const held = gate()
  const order = []
  const onToolField = () => held.opened.then(() => order.push('hook'))
  const { tool } = searchTool({ needsApproval: true, early: undefined })
  const server = await manualServer('chat')
  const agent = new Agent({ name: 'main', model: server.model, tools: [tool] })
  const runner = new ForerunRunner({ hooks: { onToolField } })
  const result = await runner.run(agent, 'go', { stream: true })
  const completed = result.completed.then(() => order.push('completed'))
  const turn = await server.next()
  turn.call('search', '{"query":"tide"}').finish()
  await result.toStream().pipeTo(new WritableStream())
  held.open()
  await completed
  expect(order).toEqual(['hook', 'completed'])
})
