import { ModelError } from '@forerun/runner'
import { describe, expect, test } from 'vitest'
import { agentOf, processOn, say, stores, tool } from './support.js'

describe.each(stores)('%s', (_, emptyStore) => {
  /** Two processes on one store, whose model refuses each request for which `judge` gives an error. */
  async function start(judge, tools = []) {
    const refusals = []
    const script = (_content, { messages }) => {
      const error = judge(JSON.stringify(messages))
      if (error) return [refusals.push(error) && error]
      return messages.at(-1).content === 'use logs' ? undefined : 'Done.'
    }
    const store = await emptyStore()
    const [first, second] = [1, 2].map(() => processOn(store, agentOf(tools, { script })).thread)
    return { first, second, refusals }
  }

  test('an image is refused once, and stays in the message of its user', async () => {
    const refusal = new ModelError('model_http', 'Bad image', {
      status: 400,
      reason: 'content_refused',
    })
    const { first, second, refusals } = await start((sent) => sent.includes('iVBOR') && refusal)
    const content = [
      { type: 'text', text: 'What is this?' },
      { type: 'image', mediaType: 'image/png', data: 'iVBORw0KGgoA' },
    ]
    await say(first, { role: 'user', content })
    const { messages } = await say(second, 'And now?')
    expect(messages).toMatchObject(
      [content, 'Done.', 'And now?', 'Done.'].map((each) => ({ content: each })),
    )
    expect(refusals).toHaveLength(1)
  })

  test.each([
    ['text', 'Log. '.repeat(20_000)],
    ['JSON', { log: 'Log. '.repeat(20_000) }],
  ])('a result of too much %s is refused once, and is still read whole', async (_kind, result) => {
    const refusal = new ModelError('model_http', 'Too large', { status: 413 })
    const { first, second, refusals } = await start(
      (sent) => sent.length > 50_000 && refusal,
      [tool('logs', () => result)],
    )
    await say(first, 'use logs')
    const { messages, details } = await say(second, 'And now?')
    expect(messages.at(-1).content).toBe('Done.')
    expect(details[2].result).toEqual(result)
    expect(refusals).toHaveLength(1)
  })
})
