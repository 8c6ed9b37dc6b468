import { getEventListeners } from 'node:events'
import { isStepCount } from 'ai'
import { describe, expect, it, vi } from 'vitest'
import { z } from 'zod'
import { searchTool, start, until } from './helpers.js'

/** A run whose search has started early and waits for confirmation. */
async function staged(options = {}, definition = {}) {
  const committed = []
  const search = searchTool({
    async execute({ query }, ctx) {
      committed.push(await ctx.confirmed())
      return `hits for ${query}`
    },
    ...definition,
  })
  const run = await start([search.tool], options)
  run.turn.call('search', '{"query":"a"')
  await until(() => search.attempts.length === 1)
  return { ...run, ...search, committed }
}

const overloaded = { error: { message: 'Overloaded', type: 'server_error' } }

describe('an early attempt', () => {
  it.each([
    ['a length cut inside the call', (turn) => turn.args(',"lim').finish('length'), 'error'],
    ['a length cut after the call', (turn) => turn.args('}').finish('length'), 'aborted'],
    ['a content filter', (turn) => turn.args('}').finish('content_filter'), 'aborted'],
    ['an unknown finish reason', (turn) => turn.args('}').finish('eos'), 'aborted'],
    ['a stream that just ends', (turn) => turn.args('}').response.end(), 'aborted'],
    ['an error event', (turn) => turn.args('}').send(overloaded).response.end(), 'aborted'],
    ['a broken connection', (turn) => turn.response.destroy(), 'aborted'],
    ['a schema failure', (turn) => turn.args(',"limit":"x"}').finish(), 'error'],
    ['bad JSON', (turn) => turn.args(',,').finish(), 'error'],
    ['JSON that only the SDK refuses', (turn) => turn.args(',"x":"\n"}').finish(), 'error'],
  ])('is cancelled by %s', async (_, end, status) => {
    const run = await staged({ stopWhen: isStepCount(1) })
    end(run.turn)
    await run.ended
    expect(run.attempts.map(({ signal }) => signal.aborted)).toEqual([true])
    expect(run.committed).toEqual([])
    expect(run.lines).toEqual([
      'search start 1 early',
      'search discard 1',
      expect.stringContaining(`search end ${status}`),
    ])
  })

  it('is cancelled by a schema failure before the turn ends, and the model is told', async () => {
    const run = await staged()
    run.turn.args(',"limit":"x"}')
    await until(() => run.attempts[0].signal.aborted)
    run.turn.finish()
    expect(await run.server.done()).toEqual([expect.stringMatching(/limit: .*expected number/)])
  })

  it('is cancelled by an abort', async () => {
    const controller = new AbortController()
    const run = await staged({ abortSignal: controller.signal })
    controller.abort()
    expect(run.attempts[0].signal.aborted).toBe(true)
    await until(() => run.turn.left)
    expect(run.lines.at(-1)).toBe('search end aborted aborted')
  })

  it('is cancelled by a timeout of the SDK', async () => {
    const run = await staged({ timeout: { chunkMs: 100 } })
    await until(() => run.lines.at(-1) === 'search end aborted aborted')
    expect(run.attempts[0].signal.aborted).toBe(true)
  })

  it('is cancelled when a transform stops the stream', async () => {
    const experimental_transform = ({ stopStream }) =>
      new TransformStream({
        transform(part, controller) {
          if (part.delta === ',') stopStream()
          controller.enqueue(part)
        },
      })
    const run = await staged({ experimental_transform })
    run.turn.args(',')
    await until(() => run.lines.at(-1) === 'search end aborted aborted')
    expect(run.attempts[0].signal.aborted).toBe(true)
  })

  it('is cancelled when the turn breaks toolChoice', async () => {
    const tools = { other: { inputSchema: z.object({}) } }
    const run = await staged({ tools, toolChoice: { type: 'tool', toolName: 'other' } })
    run.turn.args('}').finish()
    await run.ended
    expect([run.attempts[0].signal.aborted, run.committed]).toEqual([true, []])
  })

  it('is cancelled by a stream retry, which starts early again', async () => {
    const run = await staged({ streamRetries: 1 })
    run.turn.args('}').send(overloaded)
    const again = await run.server.next()
    expect(run.attempts[0].signal.aborted).toBe(true)
    again.call('search', '{"query":"b"')
    await until(() => run.attempts.length === 2)
    again.args('}').finish()
    expect(await run.server.done()).toEqual(['hits for b'])
    expect(run.committed).toEqual([{ query: 'b' }])
  })

  it('gives way to a repaired call, as its next attempt', async () => {
    const repairToolCall = async ({ toolCall }) => ({ ...toolCall, input: '{"query":"mended"}' })
    const run = await staged({ repairToolCall })
    run.turn.args(',"limit":"x"}').finish()
    expect(await run.server.done()).toEqual(['hits for mended'])
    expect(run.attempts.map(({ attempt }) => attempt)).toEqual([1, 2])
    expect(run.lines).toEqual([
      'search start 1 early',
      'search discard 1',
      'search start 2',
      'search end ok',
    ])
  })
})

describe('a confirmed call', () => {
  const hang = () => new Promise(() => {})

  it('gets the refined input', async () => {
    const search = searchTool()
    const refine = (input) => Object.assign(input, { query: 'safe' })
    const run = await start([search.tool], { experimental_refineToolInput: { search: refine } })
    run.turn.call('search', '{"query":"raw"}').finish()
    expect(await run.server.done()).toEqual(['hits for safe'])
    expect(search.attempts).toHaveLength(1)
  })

  it.each([
    ['throws', { execute: () => Promise.reject(new Error('no index')) }, {}, 'no index'],
    ['times out', { execute: hang, timeoutMs: 5 }, {}, 'timed out after 5 ms'],
    ["runs into the SDK's toolMs", { execute: hang }, { timeout: { toolMs: 5 } }, 'aborted'],
    ['returns a BigInt', { execute: () => 1n }, {}, 'could not be turned into JSON'],
  ])('that %s becomes an error result', async (_, definition, options, text) => {
    const run = await start([searchTool(definition).tool], options)
    run.turn.call('search', '{"query":"a"}').finish()
    expect(await run.server.done()).toEqual([expect.stringContaining(text)])
    expect(run.lines.filter((line) => line.includes('end'))).toHaveLength(1)
    expect(await run.result.text).toBe('Done.')
  })

  it('is aborted with the request, even if it ignores its signal', async () => {
    const controller = new AbortController()
    const execute = (_, ctx) => ctx.confirmed().then(() => hang(controller.abort()))
    const run = await staged({ abortSignal: controller.signal }, { execute })
    run.turn.args('}').finish()
    await until(() => run.lines.at(-1) === 'search end aborted aborted')
    expect(run.attempts[0].signal.aborted).toBe(true)
  })

  it('leaves no listener on the signal', async () => {
    const { signal } = new AbortController()
    const run = await staged({ abortSignal: signal })
    run.turn.args('}').finish()
    await run.server.done()
    await run.ended
    const ours = getEventListeners(signal, 'abort').filter(({ name }) => name === 'notify')
    expect([run.committed, ours]).toEqual([[{ query: 'a' }], []])
  })

  it('is shaped by toModelOutput once, while the app gets the whole result', async () => {
    const toModelOutput = vi.fn(({ hits }) => `${hits.length} hits`)
    const run = await start([searchTool({ execute: () => ({ hits: [1, 2] }), toModelOutput }).tool])
    run.turn.call('search', '{"query":"a"}').finish()
    expect(await run.server.done()).toEqual(['2 hits'])
    expect(await run.result.toolResults).toMatchObject([{ output: { hits: [1, 2] } }])
    expect(toModelOutput).toHaveBeenCalledOnce()
  })
})
