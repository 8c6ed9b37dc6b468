import { readdirSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { defineAgent, defineTool, run } from '@forerun/runner'
import { describe, expect, test } from 'vitest'
import { adapters } from '../src/adapters.js'
import { fetchInPieces, gate, serve } from '../src/server.js'
import { readTurn } from '../src/turn.js'

const folder = process.env.FORERUN_CONFORMANCE_DIR

function load(kind) {
  if (!folder) return []
  return Object.values(adapters).flatMap((adapter) => {
    const base = join(folder, 'wire', kind, adapter.api)
    const names = readdirSync(base).flatMap((file) => /^(.*)\.sse$/.exec(file)?.[1] ?? [])
    return names.map((name) => ({
      name: `${adapter.api}/${name}`,
      adapter,
      bytes: readFileSync(join(base, `${name}.sse`)),
      expected: JSON.parse(readFileSync(join(base, `${name}.expected.json`), 'utf8')),
      settings: name === 'cumulative-arguments' ? { cumulativeArguments: true } : {},
    }))
  })
}

const recordings = load('recordings')
const quirks = load('quirks')
const named = (name) => [...recordings, ...quirks].find((each) => each.name === name)

/** Runs an agent on a stream, followed by a scripted answer. Its tools start as early as they can. */
async function runOn({ adapter, bytes, settings }, toolNames) {
  const confirmed = []
  const tools = [...new Set(toolNames)].map((name) =>
    defineTool({
      name,
      schema: { type: 'object', additionalProperties: true },
      early: { triggerFields: [] },
      async execute(_args, ctx) {
        confirmed.push({ id: ctx.callId, name, arguments: await ctx.confirmed() })
        return 'Done'
      },
    }),
  )
  const server = await serve(bytes, adapter.answer('Finished.'))
  const agent = defineAgent({ name: 'test', model: adapter.model(server, settings), tools })
  const turns = []
  const hooks = { onModelEnd: (event) => void turns.push(event) }
  const result = await run(agent, 'Hello', { hooks, maxRetries: 0 }).catch((error) => ({ error }))
  return { ...result, confirmed, first: turns[0], next: server.bodies[1] }
}

/** The calls and the ids of the results in a request, whichever API it is for. */
function exchangeIn(body) {
  const items = (body.input ?? body.messages).flatMap((item) => [
    item,
    ...(item.tool_calls ?? []),
    ...(Array.isArray(item.content) ? item.content : []),
  ])
  return {
    calls: items
      .filter(({ type }) => ['function', 'function_call', 'tool_use'].includes(type))
      .map((call) => ({
        id: call.call_id ?? call.id,
        name: (call.function ?? call).name,
        arguments: call.input ?? JSON.parse((call.function ?? call).arguments),
      })),
    results: items
      .filter(
        ({ type, role }) =>
          role === 'tool' || ['function_call_output', 'tool_result'].includes(type),
      )
      .map((result) => result.tool_call_id ?? result.call_id ?? result.tool_use_id),
  }
}

describe.skipIf(!folder)('recorded streams, through the runner over HTTP', () => {
  test('are all there', () => {
    expect(recordings.length).toBeGreaterThanOrEqual(42)
    expect(quirks.length).toBeGreaterThanOrEqual(13)
  })

  test.each([...recordings, ...quirks].filter(({ expected }) => !expected.error))(
    '$name',
    async (stream) => {
      const { toolCalls, incompleteToolCalls: cut = [], text, refusal, usage } = stream.expected
      const result = await runOn(
        stream,
        [...toolCalls, ...cut].map(({ name }) => name),
      )
      expect(result.error).toBeUndefined()
      expect(result.status).toBe(refusal ? 'refused' : 'completed')
      expect(result.first.message.content).toBe(refusal ?? text)

      const whole = toolCalls.map((call) => ({ ...call, id: call.id ?? expect.any(String) }))
      expect(result.confirmed).toEqual(whole)
      expect(result.calls.map(({ status }) => status)).toEqual([
        ...whole.map(() => 'ok'),
        ...cut.map(() => 'error'),
      ])

      // Where a server reports no tokens at all, the runner estimates them.
      if (usage?.input === 0) expect(result.first.usage.incomplete).toBe(1)
      else if (usage) {
        // The expected figures are the provider's own, which may leave out the cache or reasoning.
        const {
          inputTokens,
          outputTokens,
          cachedInputTokens = 0,
          cacheWriteTokens = 0,
          reasoningTokens,
        } = result.first.usage
        const cache = stream.adapter.api === 'anthropic' ? cachedInputTokens + cacheWriteTokens : 0
        const reasoning = stream.name.startsWith('chat/xai') ? reasoningTokens : 0
        expect({ input: inputTokens - cache, output: outputTokens - reasoning }).toEqual(usage)
      }

      if (whole.length + cut.length === 0) return
      const sent = exchangeIn(result.next)
      expect(sent.calls).toEqual([
        ...whole,
        ...cut.map(({ id, name }) => ({ id, name, arguments: {} })),
      ])
      expect(sent.results).toEqual(sent.calls.map(({ id }) => id))
    },
  )

  test.each(recordings.filter(({ expected }) => expected.incompleteToolCalls))(
    '$name is cut',
    async ({ adapter, bytes, expected }) => {
      const { reason, calls } = await readTurn(adapter.model(await serve(bytes)))
      expect(reason).toBe('length')
      expect(calls.at(-1).args).toBe(expected.incompleteToolCalls.at(-1).rawArguments)
    },
  )

  test.each(recordings.filter(({ expected }) => expected.error))('$name', async (stream) => {
    const [, providerCode, message] = /^(\w+): (.*)$/s.exec(stream.expected.error)
    const { error } = await runOn(stream, [])
    expect(error).toMatchObject({ code: 'model_stream_failed', providerCode })
    expect(error.message).toContain(message)
  })

  test.each([
    ['anthropic/overloaded-mid-input', { error: { code: 'model_stream_failed', retryable: true } }],
    ['chat/stream-ends-mid-arguments', { error: { code: 'model_stream_cut' } }],
    ['anthropic/unquoted-value', { status: 'completed', calls: [{ status: 'error' }] }],
    ['chat/two-objects-one-call', { status: 'completed', calls: [{ status: 'error' }] }],
  ])('%s confirms nothing', async (name, outcome) => {
    expect(await runOn(named(name), ['save_log', 'tide_times'])).toMatchObject({
      ...outcome,
      confirmed: [],
    })
  })

  test.each([...recordings, ...quirks])(
    '$name is the same with other line ends and cuts',
    async ({ adapter, bytes, settings }) => {
      const read = async (eol, size) => {
        const all = Buffer.from(bytes.toString().replace(/\r?\n/g, eol))
        const pieces = []
        for (let at = 0; at < all.length; at += size) pieces.push(all.subarray(at, at + size))
        const turn = await readTurn(
          adapter.model({ url: 'http://127.0.0.1', fetch: fetchInPieces(pieces) }, settings),
        )
        return { ...turn, calls: turn.calls.map(({ name, args }) => name + args) }
      }
      const whole = await read('\n', Infinity)
      for (const [eol, size] of [
        ['\n', 7],
        ['\r\n', 3],
        ['\r', 61],
      ])
        expect(await read(eol, size)).toEqual(whole)
    },
  )

  test.each([
    ['chat/deepseek-reasoning-tool', /"reasoning_content":"([^"\\]+)"/g],
    ['chat/openrouter-gemini-parallel', /"reasoning_details":(\[.+?\])/g],
    ['responses/openai-reasoning-encrypted', /output_item\.done".*"encrypted_content":"([^"]+)"/g],
    ['responses/openai-commentary-then-call', /("phase":"commentary")/g],
    ['anthropic/thinking-then-tool', /"(?:signature|thinking)":"([^"\\]+)"/g],
  ])('%s goes back with its reasoning', async (name, pattern) => {
    const stream = named(name)
    const { next } = await runOn(
      stream,
      stream.expected.toolCalls.map(({ name }) => name),
    )
    const pieces = [...stream.bytes.toString().matchAll(pattern)].map(([, piece]) => piece)
    expect(pieces.length).toBeGreaterThan(0)
    for (const piece of pieces) expect(JSON.stringify(next)).toContain(piece)
  })

  test('a tool starts before the stream of chat/openai-single ends', async () => {
    const text = named('chat/openai-single').bytes.toString()
    const secondField = text.lastIndexOf('data:', text.indexOf('"arguments":"country"'))
    const started = gate()
    const order = []
    const server = await serve(async (response) => {
      response.write(text.slice(0, secondField))
      await started.opened
      order.push('rest sent')
      response.end(text.slice(secondField))
    }, adapters.chat.answer('Mild.'))
    const weather = defineTool({
      name: 'GetWeatherArgs',
      schema: {
        type: 'object',
        properties: { city: { type: 'string' }, units: { type: 'string' } },
      },
      early: { triggerFields: ['city'] },
      async execute({ city }, ctx) {
        order.push(`started on ${city}`)
        started.open()
        return `9 ${await ctx.field('units')}`
      },
    })
    const agent = defineAgent({
      name: 'test',
      model: adapters.chat.model(server),
      tools: [weather],
    })
    const { calls, messages } = await run(agent, 'Hello')
    expect(order).toEqual(['started on Edinburgh', 'rest sent'])
    expect(calls).toMatchObject([{ status: 'ok', attempts: 1 }])
    expect(messages[2].content).toBe('9 c')
  })
})
