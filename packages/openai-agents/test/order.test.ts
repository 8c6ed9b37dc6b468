import { setImmediate } from 'node:timers/promises'
import { Agent, Runner, RunState } from '@openai/agents'
import { describe, expect, test } from 'vitest'
import {
  finished,
  gate,
  manualServer,
  MODES,
  ownTool,
  searchTool,
  start,
  until,
} from './helpers.js'

const QUERY = '{"query":"q"}'

/** Tools that log when they begin and end, and let other work in between. */
function logged() {
  const log = []
  const work = (name) => async () => {
    log.push(`${name}(`)
    await setImmediate()
    log.push(`)${name}`)
    return name
  }
  const bridged = (name, more) => searchTool({ name, execute: work(name), ...more }).tool
  return { log, bridged, mine: (more) => ownTool(work('mine'), more) }
}

const inTurn = (...names) => names.flatMap((name) => [`${name}(`, `)${name}`])
const WRITE = { sequential: true, early: undefined }

describe.each(MODES)('$api, stream: $stream', (mode) => {
  test("a sequential call is ordered with Forerun's calls and the app's own", async () => {
    const { log, bridged, mine } = logged()
    const tools = [bridged('read'), bridged('write', WRITE), mine()]
    const { turn, server } = await start(mode, { tools })
    turn.call('mine', '{}').call('write', QUERY).call('mine', '{}').call('read', QUERY).finish()
    await server.done()
    expect(log).toEqual(inTurn('mine', 'write', 'mine', 'read'))
  })

  test('without one, calls run side by side', async () => {
    const [one, two] = [gate(), gate()]
    const { tool } = searchTool({ execute: () => (one.open('a'), two.opened) })
    const tools = [
      tool,
      ownTool(() => (two.open('b'), one.opened)),
      logged().bridged('write', WRITE),
    ]
    const { turn, server } = await start(mode, { tools })
    turn.call('mine', '{}').call('search', QUERY).finish()
    expect(await server.done()).toEqual(['a', 'b'])
  })

  test('a sequential call does not wait for calls that the SDK answers itself', async () => {
    const { log, bridged, mine } = logged()
    const tools = [bridged('read'), bridged('write', WRITE), mine()]
    const config = { toolNotFoundBehavior: 'return_error_to_model' }
    const { turn, ended } = await start(mode, { tools }, { config })
    turn.call('read', '{]').call('mine', '{]').call('nope', '{}').call('write', QUERY).finish()
    // The SDK sends the bad text back, which this server refuses. It has not paused.
    expect(await ended).toMatchObject({ status: 400 })
    expect(log).toEqual(inTurn('write'))
  })

  test.each(['ask', 'mine'])('it follows a call of %s across its approval', async (first) => {
    const { log, bridged, mine } = logged()
    const asks = { needsApproval: true, early: undefined }
    const tools = [bridged('ask', asks), mine({ needsApproval: true }), bridged('write', WRITE)]
    const { turn, server, ended, agent, run } = await start(mode, { tools })
    turn
      .call(first, first === 'ask' ? QUERY : '{}')
      .call('write', QUERY)
      .finish()
    const undecided = await run((await ended).state)
    expect(undecided.interruptions.map(({ name }) => name)).toEqual([first, 'write'])
    expect(log).toEqual([])
    const state = await RunState.fromString(agent, undecided.state.toString())
    state.approve(state.getInterruptions()[0])
    const resumed = run(state)
    expect(await server.done()).toEqual([first, 'write'])
    await resumed
    expect(log).toEqual(inTurn(first, 'write'))
  })

  test('inside an asTool agent, the order holds across each pause', async () => {
    const { log, bridged, mine } = logged()
    const tools = [
      bridged('ask', { needsApproval: true, early: undefined }),
      bridged('write', WRITE),
      mine({ needsApproval: true }),
    ]
    const inner = await manualServer(mode.api)
    const helper = new Agent({ name: 'helper', model: inner.model, tools }).asTool({})
    const { turn, server, ended, agent, run } = await start(mode, { tools: [helper] })
    turn.call('helper', '{"input":"go"}').finish()
    const asked = await inner.next()
    asked.call('ask', QUERY).call('write', QUERY).call('mine', '{}').call('write', QUERY).finish()
    async function approveFirst(result) {
      const state = await RunState.fromString(agent, result.state.toString())
      state.approve(state.getInterruptions()[0])
      return run(state)
    }
    const second = await approveFirst(await ended)
    expect(log).toEqual(inTurn('ask', 'write'))
    await Promise.all([approveFirst(second), inner.done(), server.done()])
    expect(log).toEqual(inTurn('ask', 'write', 'mine', 'write'))
  })

  test("the SDK's limit on concurrency holds for early attempts", async () => {
    const { open, opened } = gate()
    const { tool, attempts } = searchTool({ execute: () => opened })
    const config = { toolExecution: { maxFunctionToolConcurrency: 1 } }
    const { turn, server, fields } = await start(mode, { tools: [tool] }, { config })
    turn.call('search', QUERY).call('search', QUERY)
    await until(() => fields.length === 2)
    expect(attempts).toHaveLength(1)
    open('hit')
    turn.finish()
    expect(await server.done()).toEqual(['hit', 'hit'])
  })
})

test('under a plain Runner, Forerun tools keep their order', async () => {
  const { log, bridged } = logged()
  const server = await manualServer('chat')
  const tools = [bridged('read'), bridged('write', WRITE)]
  const ended = finished(new Runner(), new Agent({ name: 'a', model: server.model, tools }), 'go')
  const turn = await server.next()
  turn.call('read', QUERY).call('write', QUERY).call('read', QUERY).finish()
  await server.done()
  await ended
  expect(log).toEqual(inTurn('read', 'write', 'read'))
})
