import { setImmediate as tick } from 'node:timers/promises'
import fc from 'fast-check'
import { expect, test } from 'vitest'
import { tool, user } from './helpers.js'
import { serveConversation } from './conversation.js'

async function work({ ticks, fails }) {
  for (let n = 0; n < ticks; n++) await tick()
  if (fails) throw new Error('It broke.')
  return `took ${ticks}`
}
const tools = [
  tool('look', work, { early: true }),
  tool('slow', work, { background: true }),
  tool('pay', work, { needsApproval: true }),
  tool('edit', (_, ctx) => ctx.reject('No match.'), { early: { triggerFields: [] } }),
]

const call = fc.record({
  toolName: fc.constantFrom('look', 'slow', 'slow', 'pay', 'edit', 'wait'),
  callId: fc.constantFrom('a', 'b', undefined),
  args: fc.record({ ticks: fc.nat(12), fails: fc.boolean() }, { noNullPrototype: true }),
})
const turn = fc.record({
  text: fc.constantFrom('', 'So.'),
  toolCalls: fc.array(call, { maxLength: 3 }),
  compacts: fc.constantFrom(false, false, false, true),
})

test('whatever the model does, each request starts with the history that the last one ended with', async () => {
  const property = fc.asyncProperty(
    fc.array(turn, { maxLength: 8, size: 'max' }),
    fc.boolean(),
    async (turns, speaks) => {
      let at = 0
      function script() {
        const { text, toolCalls = [] } = turns[at++] ?? {}
        return toolCalls.length > 0 ? { text, toolCalls } : 'Done'
      }
      // A request's first turn is left alone, so that it shows what the thread has kept.
      const prepareTurn = ({ turn, messages }) =>
        turn > 1 && turns[at]?.compacts
          ? { history: [{ role: 'user', content: `Summary ${at}` }, ...messages.slice(-3)] }
          : undefined
      const app = await serveConversation(script, tools, { prepareTurn, maxTurns: 50 })
      await app.say('Go')
      for (let isOver = false; !isOver;) {
        while (app.client.pendingInterrupts.length > 0) {
          if (speaks) app.client.addMessage(user('Meanwhile'))
          await app.answer({ approved: at % 2 === 0 })
        }
        isOver = at >= turns.length
        await app.expectRoundTrip()
      }
      expect(app.errors).toEqual([])
    },
  )
  await fc.assert(property, { seed: 12, numRuns: 25, endOnFailure: true })
}, 120_000)
