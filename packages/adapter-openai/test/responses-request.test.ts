import { expect, test } from 'vitest'
import { responses as r, responsesTurn, tools } from './helpers.js'

const bodyOf = async (request, settings?) =>
  (await responsesTurn([r.end()], request, settings)).body
const user = { role: 'user', content: 'Hello' }
const reasoning = (id) => ({ type: 'reasoning', id, summary: [], encrypted_content: `whole ${id}` })
const remark = r.message('Checking.', { id: 'msg_1', phase: 'commentary', status: 'completed' })
const toolCalls = [{ callId: 'a', toolName: 'tides', args: {} }]
const result = { role: 'tool', callId: 'a', toolName: 'tides', content: 'Cut' }

/** The items that go back for a turn that had reasoning, a remark, more reasoning and a cut call. */
async function itemsAfterCut(message, ...results) {
  const { providerData } = await responsesTurn([
    r.added(0, { ...reasoning('rs_1'), encrypted_content: 'wh' }),
    r.done(0, reasoning('rs_1')),
    r.done(1, remark),
    r.done(2, reasoning('rs_2')),
    r.done(3, r.call('a', 'tides', '{"port":"Le', { id: 'fc_1', status: 'incomplete' })),
    r.end('incomplete'),
  ])
  const messages = [user, { role: 'assistant', providerData, ...message }, ...results]
  return (await bodyOf({ messages: JSON.parse(JSON.stringify(messages)) })).input.slice(1)
}

test('passes settings and server tools through, and always sends strict', async () => {
  const output = { name: 'answer', schema: tools[1].schema }
  const settings = {
    reasoning: { effort: 'low' },
    text: { verbosity: 'low' },
    tools: [{ type: 'web_search' }],
  }
  const request = { instructions: 'Be brief.', tools: [tools[0]], output }
  const { body, model } = await responsesTurn([r.end()], request, settings)
  expect(model).toMatchObject({ provider: 'openai', modelId: 'test-model' })
  expect(body).toEqual({
    model: 'test-model',
    stream: true,
    instructions: 'Be brief.',
    input: [{ type: 'message', ...user }],
    reasoning: { effort: 'low' },
    text: { verbosity: 'low', format: { type: 'json_schema', ...output, strict: false } },
    tools: [
      { type: 'function', name: 'tides', parameters: tools[0].schema, strict: false },
      { type: 'web_search' },
    ],
  })
})

test("sends items back whole and in order, with the history's arguments", async () => {
  expect(await itemsAfterCut({ content: 'Checking.', toolCalls }, result)).toEqual([
    reasoning('rs_1'),
    remark,
    reasoning('rs_2'),
    r.call('a', 'tides', '{}', { id: 'fc_1' }),
    { type: 'function_call_output', call_id: 'a', output: 'Cut' },
  ])
})

test('drops reasoning that a dropped call leaves dangling', async () => {
  expect(await itemsAfterCut({ content: 'Checking.' })).toEqual([reasoning('rs_1'), remark])
  expect(await itemsAfterCut({ content: '' })).toEqual([])
})

test('sends the text that an app has edited, and not the stored one', async () => {
  expect(await itemsAfterCut({ content: '[removed]' })).toEqual([
    reasoning('rs_1'),
    { ...remark, content: r.message('[removed]').content },
  ])
})

test('sends images in user messages and in results', async () => {
  const content = [
    { type: 'text', text: 'Chart' },
    { type: 'image', data: 'aGk=', mediaType: 'image/png' },
  ]
  const messages = [
    { role: 'user', content },
    { role: 'assistant', content: '', toolCalls },
    { ...result, content },
  ]
  const sent = [
    { type: 'input_text', text: 'Chart' },
    { type: 'input_image', image_url: 'data:image/png;base64,aGk=', detail: 'auto' },
  ]
  expect((await bodyOf({ messages })).input).toMatchObject([
    { content: sent },
    { call_id: 'a' },
    { output: sent },
  ])
})
