import { describe, expect, test } from 'vitest'
import { defineAgent, defineTool, ModelError, resume, run, stateFromJournal } from '../src/index.js'
import { scriptedModel } from '../src/testing.js'

const image = (name, size = 10) => ({
  type: 'image',
  mediaType: 'image/png',
  data: name.padEnd(size, '_'),
})
const shows = (...content) => ({ role: 'user', content })
const seen = { role: 'assistant', content: 'Seen.' }
const more = { role: 'user', content: 'More' }
const refusal = (message, details = {}) =>
  new ModelError('model_http', message, { status: 400, ...details })
const BAD_IMAGE = refusal('Could not process image', { reason: 'content_refused' })
const TOO_MANY = refusal('Too many images.', { reason: 'content_refused' })
const TOO_LARGE = refusal('No.', { status: 413, reason: 'context_overflow' })
const NO_CAUSE = refusal('Bad request.')

const partsIn = (messages) =>
  messages.flatMap(({ content }) => (Array.isArray(content) ? content : []))
const namesOf = (parts) => parts.flatMap(({ data }) => data?.replace(/_+$/, '') ?? [])
const marked = (messages) => namesOf(partsIn(messages).filter(({ refusedBy }) => refusedBy))

/** An agent whose server throws what `judge` gives for the names of a request's images. */
function agentOn(judge, { turn = () => 'Done.', ...rest } = {}) {
  const model = scriptedModel((request) => {
    const error = judge(namesOf(partsIn(request.messages)), request)
    return error ? [error] : turn(request)
  })
  const sent = () => model.requests.map(({ messages }) => namesOf(partsIn(messages)))
  return { agent: defineAgent({ name: 'a', model, ...rest }), model, sent }
}
const refusesBad = (error) => (names) => names.some((name) => name.startsWith('bad')) && error

describe.each([BAD_IMAGE, NO_CAUSE])('after "$message"', (error) => {
  test.each([
    ['the only image', [shows(image('bad'))]],
    ['a small one among new ones', [shows(image('a', 99), image('bad'), image('b', 50))]],
    ['a new one behind old ones', [shows(image('a'), image('b')), seen, shows(image('bad'))]],
    ['an old one', [shows(image('a'), image('bad')), seen, shows(image('b'))]],
  ])('only %s is left out', async (_, input) => {
    const { agent, sent } = agentOn(refusesBad(error))
    const { messages } = await run(agent, input, { maxRetries: 0 })
    expect(marked(messages)).toEqual(['bad'])
    expect(sent().at(-1)).toEqual(namesOf(partsIn(input)).filter((name) => name !== 'bad'))
  })

  test('a model that takes no images answers within a few requests, however many there are', async () => {
    const hundred = Array.from({ length: 100 }, (_, at) => image(`bad${at}`))
    const { agent, model } = agentOn(refusesBad(error))
    const { output } = await run(agent, [
      shows(...hundred.slice(10)),
      seen,
      shows(...hundred.slice(0, 10)),
    ])
    expect(output).toBe('Done.')
    expect(model.requests.length).toBeLessThanOrEqual(15)
  })
})

test('the model and the app are told, and the data is kept', async () => {
  const { agent, model } = agentOn(refusesBad(BAD_IMAGE))
  const input = [shows({ type: 'text', text: 'What is this?' }, image('bad'))]
  const before = structuredClone(input)
  const errors = []
  const { messages } = await run(agent, input, {
    hooks: { onModelError: (event) => errors.push(event) },
  })
  expect(errors).toMatchObject([{ error: BAD_IMAGE, willRetry: true }])
  expect(model.requests[1].messages[0].content).toEqual([
    before[0].content[0],
    { type: 'text', text: expect.stringContaining('An image was left out') },
  ])
  expect(messages[0].content[1]).toEqual({ ...image('bad'), refusedBy: ['forerun/scripted'] })
  expect(input).toEqual(before)
})

test('a later run sends the note at once, but another model gets the image', async () => {
  const { agent, sent } = agentOn(refusesBad(BAD_IMAGE))
  const { messages } = await run(agent, [shows(image('bad'))])
  const stored = JSON.parse(JSON.stringify([...messages, more]))
  await run(agent, stored)
  expect(sent()).toEqual([['bad'], [], []])

  const other = agentOn(() => false)
  await run(defineAgent({ name: 'b', model: { ...other.model, modelId: 'sighted' } }), stored)
  expect(other.sent()).toEqual([['bad']])
})

describe('a limit on the whole request', () => {
  test.each([TOO_MANY, TOO_LARGE, NO_CAUSE])(
    'costs the oldest images after "$message"',
    async (error) => {
      let shots = 0
      const tools = [
        defineTool({
          name: 'shot',
          schema: { type: 'object' },
          execute: () => '',
          toModelOutput: () => [image(`${++shots}`)],
        }),
      ]
      const taken = []
      const turn = ({ messages }) => {
        taken.push(namesOf(partsIn(messages)).at(-1))
        return shots < 8 ? { toolCalls: [{ toolName: 'shot' }] } : 'Done.'
      }
      const { agent, sent } = agentOn((names) => names.length > 3 && error, { tools, turn })
      await run(agent, 'Go')
      expect(taken.slice(1)).toEqual(['1', '2', '3', '4', '5', '6', '7', '8'])
      expect(sent().at(-1)).toEqual(['6', '7', '8'])
    },
  )

  const tooLarge = (_, { messages }) => JSON.stringify(messages).length > 10_000 && TOO_LARGE

  test('costs only the part that makes up most of it', async () => {
    const { messages } = await run(agentOn(tooLarge).agent, [
      shows(image('a')),
      seen,
      shows(image('huge', 20_000)),
    ])
    expect(marked(messages)).toEqual(['huge'])
  })

  test('shortens a long text', async () => {
    const { agent, model } = agentOn(tooLarge)
    const text = 'Log. '.repeat(20_000)
    const { messages } = await run(agent, text)
    expect(model.requests[1].messages[0].content[0].text).toMatch(
      /^Log\. [^]*rest of this text was left out/,
    )
    expect(messages[0].content[0].text).toBe(text)
  })
})

describe('a failure that is not about content', () => {
  const input = [shows(image('a'))]

  test.each([
    [refusal('max_tokens is too large'), 1],
    [refusal('Blocked.', { providerCode: 'image_content_policy_violation' }), 1],
    [refusal('The prompt is too long.', { reason: 'context_overflow' }), 1],
    [refusal('No.', { status: 401, reason: 'auth' }), 1],
    [NO_CAUSE, 3],
  ])('marks nothing: %s', async (error, requests) => {
    const { agent, model } = agentOn(() => error)
    const failure = await run(agent, input).catch((thrown) => thrown)
    expect([failure.message, failure.messages, model.requests.length]).toEqual([
      error.message,
      input,
      requests,
    ])
  })

  test('costs no image if it passes', async () => {
    const errors = [NO_CAUSE]
    const { agent, sent } = agentOn(() => errors.shift())
    expect(marked((await run(agent, input)).messages)).toEqual([])
    expect(sent()).toEqual([['a'], ['a']])
  })
})

test('the mark finds its part in a history that prepareTurn has trimmed and copied', async () => {
  const { agent } = agentOn(refusesBad(BAD_IMAGE))
  const prepareTurn = ({ messages }) => ({ messages: structuredClone(messages.slice(2)) })
  const { messages } = await run(agent, [shows(image('a')), seen, shows(image('bad'))], {
    prepareTurn,
  })
  expect(marked(messages)).toEqual(['bad'])
})

test.each([
  ['at once', false],
  ['after a pause', true],
])('a request that goes out ahead %s has the note too, and counts', async (_, needsApproval) => {
  let finish
  const execute = () => new Promise((resolve) => (finish = resolve))
  const tools = [
    defineTool({
      name: 'test',
      schema: { type: 'object' },
      expect: 'Passed.',
      needsApproval,
      execute,
    }),
  ]
  const turn = ({ messages }) => {
    if (messages.length === 1) return { toolCalls: [{ toolName: 'test', callId: 't' }] }
    finish('Passed.')
    return 'Done.'
  }
  const { agent, sent } = agentOn(refusesBad(BAD_IMAGE), { tools, turn })
  const { state } = await run(agent, [shows(image('bad'))])
  if (needsApproval) await resume(agent, state, { approvals: { t: true } })
  expect(sent()).toEqual([['bad'], [], []])
})

test('the mark is in the journal', async () => {
  const tools = [
    defineTool({
      name: 'pay',
      schema: { type: 'object' },
      needsApproval: true,
      execute: () => 'Paid.',
    }),
  ]
  const turn = ({ messages }) =>
    messages.length === 1 ? { toolCalls: [{ toolName: 'pay', callId: 'p' }] } : 'Done.'
  const { agent, sent } = agentOn(refusesBad(BAD_IMAGE), { tools, turn })
  const entries = []
  await run(agent, [shows(image('bad'))], {
    journal: (entry) => entries.push(JSON.parse(JSON.stringify(entry))),
  })
  await resume(agent, stateFromJournal(entries), { approvals: { p: true } })
  expect(sent()).toEqual([['bad'], [], []])
})
