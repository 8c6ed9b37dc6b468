import { run } from '@forerun/runner'
import Database from 'libsql'
import { expect, test } from 'vitest'
import { createAgent } from '../src/server/agent.js'
import { realModel } from '../src/server/model.js'
import { createScript } from '../src/server/script.js'
import { createShop } from '../src/server/shop.js'

function desk() {
  const database = new Database(':memory:')
  const shop = createShop(database, () => Promise.resolve())
  async function say(text, { userId = 'ann', approve = () => true } = {}) {
    const options = { context: { userId, shop }, approve }
    const { messages } = await run(createAgent(createScript(0)), text, options)
    return messages
      .filter(({ role }) => role === 'assistant')
      .map(({ content }) => content)
      .join('\n')
  }
  return { say, rows: (table) => database.prepare(`select * from ${table}`).all() }
}

test.each([
  ['Where is my blanket?', 'Your wool blanket is in Leeds'],
  ['Is the kettle in stock?', /Copper kettle: \d+ in stock/],
  ['Open a ticket: my lamp flickers.', 'Ticket 1 is open.'],
  ['Refund my lamp.', '$49.00 is on its way'],
  ['TRACK a101', /I am a script, and go by the word “TRACK”[^]*desk lamp was delivered/],
  ['Show my orders', 'A103: Copper kettle, $64.00'],
  ['Where is Paris?', /I am a script.*name one order/],
  ['Refund the lamp, or the kettle', /I am a script.*name one order/],
  ['What is 2 + 2?', 'I am a script, not a language model'],
  ['返金してください', 'I am a script, not a language model'],
])('the script answers "%s"', async (typed, answer) => {
  expect(await desk().say(typed)).toMatch(answer)
})

test('an order is refunded once for each customer, and only after a yes', async () => {
  const { say, rows } = desk()
  expect(await say('Refund my lamp.', { approve: () => false })).toMatch('not refunded anything')
  expect(rows('refunds')).toEqual([])

  await say('Refund my lamp.')
  expect(await say('Refund my lamp.')).toMatch('A101 is already refunded.')
  await say('Refund my lamp.', { userId: 'bob' })
  expect(rows('refunds').map((row) => row.user_id)).toEqual(['ann', 'bob'])
})

test('of two questions about one order, only the first yes pays', async () => {
  const { say, rows } = desk()
  const approve = async () => Boolean(await say('Refund my lamp.'))
  expect(await say('Refund my lamp.', { approve })).toMatch('A101 is already refunded.')
  expect(rows('refunds')).toHaveLength(1)
})

test('settings for a real model that cannot work are refused by name', () => {
  expect(() => realModel({ FORERUN_MODEL: 'm' })).toThrow('needs OPENAI_API_KEY')
  expect(() => realModel({ FORERUN_MODEL: 'm', OPENAI_BASE_URL: 'localhost:8080' })).toThrow(
    'OPENAI_BASE_URL must be a URL',
  )
})
