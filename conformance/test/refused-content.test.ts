import { defineAgent, defineTool, run } from '@forerun/runner'
import { describe, expect, test } from 'vitest'
import { serveTurns } from '../src/scripted-model.js'
import { targets } from '../src/targets.js'

globalThis.AI_SDK_LOG_WARNINGS = false

const image = { type: 'image', mediaType: 'image/png', data: 'iVBORw0KGgoA' }
const look = { calls: [{ id: 'a', name: 'look', args: '{}' }] }

async function play(target, part, ...turns) {
  const server = await serveTurns(look, ...turns)
  const tools = [
    defineTool({
      name: 'look',
      schema: { type: 'object' },
      execute: () => '',
      toModelOutput: () => [part],
    }),
  ]
  const result = await run(defineAgent({ name: 'a', model: targets[target](server), tools }), 'Go')
  return { result, last: JSON.stringify(server.bodies.at(-1)) }
}

describe.each([
  'claude',
  'chat',
  'responses',
  'AI SDK claude',
  'AI SDK gemini',
  'AI SDK bedrock claude',
])('%s', (target) => {
  test('goes on without an image that its server refuses', async () => {
    const refuses = {
      type: 'invalid_request_error',
      code: 400,
      status: 'INVALID_ARGUMENT',
      message: 'Could not process image',
    }
    const { result, last } = await play(target, image, { refuses })
    expect(result.output).toBe('Done.')
    expect(last).toContain('An image was left out')
    expect(result.messages[2].content).toEqual([{ ...image, refusedBy: [expect.any(String)] }])
  })

  test('sends an image under the type that its bytes have', async () => {
    const { last } = await play(target, { type: 'image', url: 'data:image/png;base64,/9j/4AAQ' })
    expect(last).toContain('jpeg')
    expect(last).not.toContain('png')
  })
})

test.each([
  ['a type that the provider lacks', { ...image, mediaType: 'image/svg+xml', data: 'aGk=' }],
  ['a URL that is none', { type: 'image', url: 'screenshot.png' }],
])('fromAiSdk goes on without %s', async (_, part) => {
  const { last } = await play('AI SDK bedrock llama', part)
  expect(last).toContain('An image was left out')
})

test("a user's file that failed one run does not fail the next", async () => {
  const server = await serveTurns()
  const agent = defineAgent({ name: 'a', model: targets.chat(server) })
  const zip = {
    role: 'user',
    content: [{ type: 'file', data: 'UEs=', mediaType: 'application/zip' }],
  }
  await expect(run(agent, [zip])).rejects.toMatchObject({ code: 'invalid_input' })
  await run(agent, [zip, { role: 'user', content: 'Never mind.' }])
  expect(JSON.stringify(server.bodies)).toContain('A file was left out')
})
