import { defineAgent, defineTool, run } from '@forerun/runner'
import { describe, expect, test } from 'vitest'
import { serveTurns } from '../src/scripted-model.js'
import { gate } from '../src/server.js'
import { targets } from '../src/targets.js'

globalThis.AI_SDK_LOG_WARNINGS = false

const NAMES = Object.keys(targets).filter((name) => name.startsWith('AI SDK'))
const schema = {
  type: 'object',
  properties: { path: { type: 'string' }, text: { type: 'string' } },
}
const call = (args = '{}') => ({ id: 'call_0', name: 'edit', args })

async function play(target, definition, turns, { input = 'Go', ...options } = {}) {
  const server = await serveTurns(...turns)
  const tools = [defineTool({ name: 'edit', schema, execute: () => 'Edited.', ...definition })]
  const agent = defineAgent({ name: 'a', model: targets[target](server), tools })
  const result = await run(agent, input, { maxRetries: 0, ...options })
  expect(server.refusals).toEqual([])
  return { result, last: JSON.stringify(server.bodies.at(-1)) }
}

/** How many pieces of reasoning a request gives back. Chat Completions has none. */
const reasoningIn = (body) =>
  body.match(/"signature"|"thoughtSignature":"c2ln"|"id":"rs_|"type":"reasoning","enc/g)?.length ??
  0

const PDF_FORMS = new RegExp(
  [
    '"media_type":"application/pdf","data":"JVBER',
    '"filename":"a.pdf","file_data":"data:application/pdf;base64,JVBER',
    '"mimeType":"application/pdf","data":"JVBER',
    '"format":"pdf","name":"a","source":{"bytes":"JVBER',
  ].join('|'),
)

describe.each(NAMES)('%s', (target) => {
  const reasons = target.includes('chat') ? 0 : 1

  test('a rejected call cuts the stream, and the turn so far goes back', async () => {
    const definition = {
      early: { triggerFields: ['path'] },
      execute: (_, ctx) => ctx.reject('No such file.'),
    }
    const calls = [call('{"path":"a","text":"lo')]
    const turn = { thinks: true, text: 'Editing.', calls, end: 'hang' }
    const { result, last } = await play(target, definition, [turn])
    expect([result.output, result.turns[0].cut]).toEqual(['Done.', true])
    expect(result.messages[1].toolCalls[0].args).toEqual({ path: 'a' })
    expect(last).toMatch(/Editing\..*No such file\./)
    // Reasoning that is only stored may never be, after a cut.
    expect(reasoningIn(last)).toBe(target === 'AI SDK responses' ? 0 : reasons)
  })

  test('a call that the runner renamed keeps its reasoning', async () => {
    const turn = { thinks: true, calls: [call()] }
    const { result, last } = await play(target, { needsApproval: true }, [turn, turn], {
      approve: () => true,
    })
    expect(result.messages[3].toolCalls[0].modelCallId).toBe('call_0')
    expect(reasoningIn(last)).toBe(2 * reasons)
  })

  test("a background call's result comes late, as tool output", async () => {
    const { open, opened } = gate()
    const definition = { background: true, execute: () => opened.then(() => 'Late result.') }
    const hooks = { onModelEnd: ({ message }) => message.content === 'Waiting.' && open() }
    const turns = [
      { thinks: true, calls: [call()] },
      { thinks: true, text: 'Waiting.' },
    ]
    const { result, last } = await play(target, definition, turns, { hooks })
    expect(result.output).toBe('Done.')
    expect(last).toMatch(
      /("role":"tool"|tool_result|function_call_output|"response":\{|"toolResult":\{[^{]*\{)[^{]*Late result\./,
    )
  })

  test.each(['a message', 'a result'])('files in %s reach the model', async (place) => {
    const file = (text, mediaType, filename) => ({
      type: 'file',
      data: btoa(text),
      mediaType,
      filename,
    })
    const content = [file('%PDF-1.7', 'application/pdf', 'a.pdf'), file('x,y', 'text/csv', 'b.csv')]
    const { last } = await (place === 'a message'
      ? play(target, {}, [], { input: [{ role: 'user', content }] })
      : play(target, { toModelOutput: () => content }, [{ calls: [call()] }]))
    expect(last).toMatch(PDF_FORMS)
    expect(last.split(content[0].data)).toHaveLength(2)
    expect(last).toMatch(/b\.csv.*x,y/)
  })

  test('a turn past the limit fails', async () => {
    const turn = { text: 'x'.repeat(2000), end: 'hang' }
    const limits = { maxTurnLength: 1000 }
    await expect(play(target, {}, [turn], { limits })).rejects.toMatchObject({
      code: 'limit_exceeded',
    })
  })
})
