import { setImmediate } from 'node:timers/promises'
import { defineAgent, defineTool, resume, runStreamed } from '@forerun/runner'
import fc from 'fast-check'
import { expect, test, vi } from 'vitest'
import { closedSchemas, openSchemas, recursiveSchemas } from '../src/schemas.js'
import { serveTurns } from '../src/scripted-model.js'
import { gate } from '../src/server.js'
import { targets } from '../src/targets.js'

// The SDK warns on each request of what it leaves out of a Zod record.
globalThis.AI_SDK_LOG_WARNINGS = false

const NAMES = Object.keys(targets)
const svg = { type: 'image', data: 'aGk=', mediaType: 'image/svg+xml' }
const png = { ...svg, mediaType: 'image/png' }
const misnamed = { ...png, data: '/9j/4AAQ' }
const pdf = { type: 'file', data: btoa('%PDF-1.4'), mediaType: 'application/pdf' }
const csv = { type: 'file', data: btoa('a,b'), mediaType: 'text/csv', filename: 'a.csv' }
const zip = { ...csv, mediaType: 'application/zip' }
const text = fc.constantFrom('Tides.', 'Ends in a space ', '', '\n', 'Half \ud83d')
const content = fc.oneof(
  text,
  fc.array(
    fc.oneof(
      text.map((text) => ({ type: 'text', text })),
      fc.constantFrom(png, misnamed, pdf, csv),
    ),
    { minLength: 1, maxLength: 2 },
  ),
)
const call = fc.record({
  id: fc.constantFrom('call_0', 'call_1', 'functions.look:0'),
  name: fc.oneof(
    fc.constantFrom('look', 'look', 'pay', 'stop', 'fail', 'transfer_to_second', 'made up!'),
    fc.constantFrom('slow', 'slow', 'slow', 'wait', 'cancel_call'),
    fc.constantFrom('find_tools', 'find_tools', 'moon', 'sun'),
  ),
  args: fc.constantFrom(
    '{}',
    '{"call_id":"call_0"}',
    '{"note":"a","query":"moon"}',
    '{"query":"sun moon"}',
    '{"note":"\\ud83d"}',
    '{"note":"cu',
  ),
})
const wholeTurn = fc.record({
  thinks: fc.constantFrom(true, true, false),
  text,
  calls: fc.uniqueArray(call, { maxLength: 2, selector: ({ id }) => id }),
  end: fc.constantFrom(undefined, undefined, undefined, 'length', 'drop'),
  dropsAsync: fc.constantFrom(false, false, false, true),
})
const doomed = { id: 'call_2', name: 'edit', args: '{"note":"a","text":"cu' }
/** A cut turn ends only when `ctx.reject` cuts it. Any call that cannot start early would hold that back. */
const turnAmong = (offered) =>
  fc.oneof(
    { arbitrary: wholeTurn, weight: 5 },
    {
      arbitrary: wholeTurn.map((turn) => ({
        ...turn,
        calls: [...turn.calls.filter(({ name }) => offered.includes(name)), doomed],
        end: 'hang',
      })),
      weight: 1,
    },
  )
const turns = fc
  .tuple(turnAmong(['look', 'slow']), fc.array(turnAmong(['look']), { maxLength: 2 }))
  .map((some) => some.flat())

/** One run, and what the app does to the history before it. */
const episode = fc.record({
  before: fc.constantFrom('ask', 'ask', 'nothing', 'add text', 'add result', 'edit', 'drop first'),
  content,
  result: fc.oneof(content, fc.constantFrom([svg], [zip])),
  turns,
  /** The turn during which the user sends `content`. */
  steersIn: fc.option(fc.integer({ min: 1, max: 3 }), { freq: 2 }),
  otherTarget: fc.option(fc.constantFrom(...NAMES), { freq: 2 }),
  instructions: fc.constantFrom('Help.', 'Help.', 'Help \udc00'),
  window: fc.option(fc.integer({ min: 3, max: 6 }), { freq: 2 }),
  /** What `prepareTurn` changes in every second turn, while calls may be running. */
  laterTarget: fc.option(fc.constantFrom(...NAMES), { freq: 2 }),
  hidesSlow: fc.boolean(),
  approves: fc.boolean(),
})

function prepare(history, { before, content }) {
  if (before === 'ask' || history.length === 0) return [...history, { role: 'user', content }]
  if (before === 'add text') return [...history, { role: 'assistant', content: 'Still running. ' }]
  if (before === 'drop first' && history.length > 1 && history[0].role === 'user')
    return history.slice(1)
  if (before === 'edit') {
    const at = history.findIndex(({ role }) => role === 'assistant')
    return at < 0 ? history : history.with(at, { ...history[at], content: '[removed]' })
  }
  if (before !== 'add result') return history
  // A call that no model made, as for a result that comes late.
  const late = { callId: 'late', toolName: 'wait' }
  return [
    ...history,
    { role: 'assistant', content: '', toolCalls: [{ ...late, args: {} }] },
    { role: 'tool', ...late, content },
  ]
}

/** A sliding window that never holds results alone, which would leave nothing to send. */
const lastOf = (messages, count) =>
  messages.slice(-count).some(({ role }) => role !== 'tool') ? messages.slice(-count) : messages

const toolsOf = (schemas) =>
  Object.entries(schemas).map(([name, schema]) => defineTool({ name, schema, execute: () => '' }))
const closedTools = toolsOf(closedSchemas)
const allTools = [...closedTools, ...toolsOf(recursiveSchemas), ...toolsOf(openSchemas)]

/** A background tool whose calls run until the model looks, or the run could not go on without them. */
function slowWork(result) {
  let work = gate()
  let isOver = false
  const onModelEnd = ({ message: { toolCalls } }) => {
    const ends =
      toolCalls?.some(({ toolName }) => ['look', 'wait', 'pay'].includes(toolName)) ?? true
    if (ends) work.open()
    else if (isOver) work = gate()
    isOver = ends
  }
  const execute = () =>
    setImmediate()
      .then(() => work.opened)
      .then(() => result)
  return { execute, hooks: { onModelEnd } }
}

async function play({ server, onSteer }, target, history, episode) {
  const controller = new AbortController()
  const schema = { type: 'object', properties: { note: { type: 'string' } } }
  const tool = (name, execute, rest?) => defineTool({ name, schema, execute, ...rest })
  const name = episode.otherTarget ?? target
  const { execute, hooks } = slowWork(episode.result)
  const slow = tool('slow', execute, {
    background: true,
    early: true,
    toModelOutput: (result) => result,
  })
  const isStrict = [name, episode.laterTarget].some((each) => each?.includes('strict'))
  const shared = {
    model: targets[name](server),
    tools: [
      tool('look', () => episode.result, { early: true, toModelOutput: (result) => result }),
      tool('pay', () => 'Paid.', { needsApproval: true }),
      tool('moon', () => 'Full.', { defer: true }),
      tool('sun', () => 'Up.', { defer: true }),
      tool('stop', () => controller.abort()),
      tool('fail', () => Promise.reject(new Error(''))),
      tool('edit', (_, ctx) => ctx.reject('No.'), { early: { triggerFields: ['note'] } }),
      ...(isStrict ? closedTools : allTools),
    ],
  }
  const second = defineAgent({ ...shared, name: 'second', instructions: 'Take over.' })
  const { instructions, window, laterTarget, hidesSlow } = episode
  const agent = defineAgent({
    ...shared,
    tools: [slow, ...shared.tools],
    name: 'first',
    instructions,
    handoffs: [second],
  })
  let requests = 0
  const onModelStart = () => {
    if (++requests === episode.steersIn) stream.steer({ role: 'user', content: episode.content })
  }
  const options = {
    signal: controller.signal,
    maxRetries: 0,
    hooks: hooks,
    prepareTurn: ({ messages, turn }) => ({
      ...(window && { messages: lastOf(messages, window) }),
      ...(turn % 2 === 0 && laterTarget && { model: targets[laterTarget](server) }),
      ...(turn % 2 === 0 && hidesSlow && { tools: shared.tools }),
    }),
  }
  server.turns.splice(0, Infinity, ...episode.turns)
  const stream = runStreamed(agent, prepare(history, episode), {
    ...options,
    hooks: { ...hooks, onModelStart, onSteer },
  })
  try {
    let result = await stream.result
    while (result.status === 'paused') {
      const approvals = Object.fromEntries(
        result.pending.map(({ callId }) => [callId, episode.approves]),
      )
      result = await resume(agent, JSON.parse(JSON.stringify(result.state)), {
        ...options,
        approvals,
      })
    }
    return result.messages
  } catch (error) {
    if (!['aborted', 'model_stream_cut', 'no_answer'].includes(error.code)) throw error
    return error.messages
  }
}

test.each(NAMES)('%s: no request is refused, whatever came before', async (target) => {
  const server = await serveTurns()
  const onSteer = vi.fn()
  const numRuns = Number(process.env.FORERUN_HISTORIES ?? 8)
  await fc.assert(
    fc.asyncProperty(fc.array(episode, { minLength: 3, maxLength: 4 }), async (episodes) => {
      server.refusals.length = 0
      let history = []
      for (const each of episodes) {
        history = JSON.parse(JSON.stringify(await play({ server, onSteer }, target, history, each)))
      }
      expect(server.refusals).toEqual([])
    }),
    { seed: NAMES.indexOf(target), numRuns, endOnFailure: true },
  )
  expect(onSteer).toHaveBeenCalled()
  expect(server.hangUps.length).toBeGreaterThan(0)
  expect(JSON.stringify(server.bodies)).toContain('Background call')
  expect(server.bodies.length).toBeGreaterThan(numRuns * 3)
})
