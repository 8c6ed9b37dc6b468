import { getEventListeners } from 'node:events'
import { agentAsTool, defineAgent, ModelError } from '@forerun/runner'
import { scriptedModel } from '@forerun/runner/testing'
import { afterEach, describe, expect, test, vi } from 'vitest'
import { z } from 'zod'
import { delta, eventsOf, finish, gate, init, serve, start, tool } from './helpers.js'

afterEach(() => vi.useRealTimers())

const boom = () => {
  throw new Error('private detail')
}
const never = () => new Promise(() => {})
const tick = () => new Promise(setImmediate)
const callWork = { toolCalls: [{ toolName: 'work', args: { input: 'x' } }] }

describe('the client is not told what was thrown', () => {
  const inner = defineAgent({ name: 'inner', model: scriptedModel(boom) })
  test.each([
    ['a tool', tool('work', boom)],
    ['an early attempt', tool('work', boom, { early: { triggerFields: [] } })],
    ['needsApproval', tool('work', () => 1, { needsApproval: boom })],
    ['toModelOutput', tool('work', () => 1, { toModelOutput: boom })],
    [
      'a schema',
      tool('work', never, { schema: z.object({}).refine(boom), early: { triggerFields: [] } }),
    ],
    ['an inner model', agentAsTool(inner, { name: 'work' })],
  ])('by %s, though the model is', async (_, work) => {
    const turn = [start('c', 'work'), tick, delta('c', '{"input":"x"}'), finish()]
    const app = await serve([turn, 'Done'], [work])

    expect((await app.say('Hi')).result).toBe('Done')
    expect(app.model.requests[1].messages[2].content).toContain('private detail')
    expect(app.ofType('TOOL_CALL_RESULT')[0].metadata.forerun.status).toBe('error')
    expect(JSON.stringify(app.events)).not.toContain('private')
  })

  const failing = [{ type: 'text-delta', delta: 'So' }, new ModelError('model_http', 'private key')]
  test.each([
    ['the provider', [failing], {}, {}, 'model_http'],
    ['instructions', [], {}, { instructions: boom }, 'internal'],
    ['approve', [callWork], { approve: boom }, {}, 'internal'],
    ['the store', [callWork], { store: { set: boom } }, {}, 'internal'],
  ])('by %s, though onError is', async (_, script, options, definition, code) => {
    const work = tool('work', () => 1, { needsApproval: true })
    const app = await serve(script, [work], options, definition)
    await app.say('Hi')

    expect(app.events.at(-1)).toMatchObject({ type: 'RUN_ERROR', code })
    expect(JSON.stringify(app.events)).not.toContain('private')
    expect(app.errors.map(({ message }) => message)).toEqual([expect.stringContaining('private')])
  })
})

test('output that cannot be JSON ends the response with an error', async () => {
  const output = z.object({ n: z.number().transform(BigInt) })
  const app = await serve(['{"n":1}'], [], {}, { output })
  await app.say('Hi')

  expect(app.events.at(-1)).toMatchObject({ type: 'RUN_ERROR', code: 'internal' })
  expect(app.errors).toHaveLength(1)
})

/** An app whose model and tool both hang, once the tool has started. */
async function hanging(options = {}) {
  const [started, ended] = [gate(), gate()]
  const work = tool('work', (_, ctx) => (started.open(ctx.signal), never()), { early: true })
  const hooks = { onAgentError: ({ error }) => ended.open(error.code) }
  const script = [[start('c', 'work'), delta('c', '{}'), never], 'Done']
  const app = await serve(script, [work], { hooks, ...options })
  return { ...app, started: started.opened, ended: ended.opened }
}

test('a disconnect aborts the model and the tools, and the thread can go on', async () => {
  const app = await hanging()
  await app.say('Hi', { onActivitySnapshotEvent: () => app.client.abortRun() })

  expect(await app.ended).toBe('aborted')
  expect((await app.started).aborted).toBe(true)
  expect(app.model.requests[0].signal.aborted).toBe(true)
  expect((await app.say('Never mind')).result).toBe('Done')
  expect(app.errors).toEqual([])
})

test.each(['request', 'options', 'body'])(
  'the run is aborted through the %s alone',
  async (way) => {
    const stops = { request: new AbortController(), options: new AbortController() }
    stops.body = new AbortController()
    const app = await hanging({ signal: stops.options.signal })
    const response = await app.handler(
      new Request(app.url, { ...init(), signal: stops.request.signal }),
    )
    const read = response.body.pipeTo(new WritableStream(), stops.body).catch(() => {})
    await app.started
    // Until every event is out, and the response waits for the next.
    await tick()
    stops[way].abort()
    await read

    expect(await app.ended).toBe('aborted')
    expect(getEventListeners(stops.options.signal, 'abort')).toEqual([])
  },
)

test('a client that does not read holds up progress, and then gets the latest', async () => {
  let sent = 0
  const work = tool('work', async (_, ctx) => {
    for (; sent < 100; sent++) await ctx.sendProgress(sent)
  })
  const app = await serve([callWork, 'Done'], [work])
  const { body } = await app.handler(new Request(app.url, init()))
  const reader = body.getReader()
  while (!Buffer.from((await reader.read()).value).includes('"data":0'));
  for (let n = 0; n < 20; n++) await tick()

  expect(sent).toBeLessThan(3)
  reader.releaseLock()
  const rest = await eventsOf({ text: async () => Buffer.concat(await toArray(body)).toString() })
  expect(rest.findLast(({ activityType }) => activityType).content.data).toBe(99)
})

test('a silent run sends comments, which the client skips', async () => {
  vi.useFakeTimers({ toFake: ['setInterval', 'clearInterval'] })
  const silence = async () => {
    await tick()
    vi.advanceTimersByTime(15_000)
  }
  const app = await serve(() => [silence, { type: 'text-delta', delta: 'Done' }, finish('stop')])

  expect(await (await fetch(app.url, init())).text()).toContain('\n\n:\n\n')
  expect((await app.say('Hi')).result).toBe('Done')
})

async function toArray(stream) {
  const chunks = []
  for await (const chunk of stream) chunks.push(chunk)
  return chunks
}
