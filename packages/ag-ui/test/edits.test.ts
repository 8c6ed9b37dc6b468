import { agUiHandler } from '@forerun/ag-ui'
import { expect, test } from 'vitest'
import { z } from 'zod'
import { tool } from './helpers.js'
import { calling, serveConversation } from './conversation.js'

const edited = (editedArgs) => ({ approved: true, editedArgs })
const offersEdit = ({ client }) =>
  'editedArgs' in client.pendingInterrupts[0].responseSchema.properties

/** An app whose first run has paused on a payment of 5. */
async function paused(allowEdits) {
  const paid = []
  const amount = z.number().refine((n) => {
    if (n === 13) throw new Error('private-host is down')
    return n < 100
  }, 'must be under 100')
  const pay = tool('pay', ({ amount }) => (paid.push(amount), 'paid'), {
    needsApproval: true,
    schema: z.object({ amount }),
  })
  const app = await serveConversation([calling('pay', 'p', { amount: 5 }), 'Done', 'Done'], [pay], {
    allowEdits,
  })
  await app.say('Pay')
  return { ...app, paid }
}

test.each([{ allowEdits: true }, { allowEdits: ['pay'] }])(
  'with %o, a call runs on edited arguments',
  async ({ allowEdits }) => {
    const app = await paused(allowEdits)
    expect(offersEdit(app)).toBe(true)

    expect((await app.answer(edited({ amount: 3 }))).result).toBe('Done')
    expect(app.paid).toEqual([3])
    expect(app.model.requests[1].messages.at(-1).content).toContain('{"amount":3}')
    await app.expectRoundTrip()
  },
)

test.each([{ allowEdits: undefined }, { allowEdits: ['other'] }])(
  'with %o, an edit is refused, and the call can still be approved',
  async ({ allowEdits }) => {
    const app = await paused(allowEdits)
    expect(offersEdit(app)).toBe(false)
    await app.answer(edited({ amount: 3 }))

    expect(app.events.at(-1).message).toContain('cannot be edited')
    await app.answer({ approved: true })
    expect(app.paid).toEqual([5])
  },
)

test.each([
  [edited({ amount: 500 }), 'must be under 100'],
  [edited({ amount: 13 }), 'could not be checked'],
  [edited('{"amount":3}'), 'must be an object'],
  [{ approved: true, args: { amount: 3 } }, 'as editedArgs'],
])('the edit %j is refused with its cause, and can be made again', async (answer, cause) => {
  const app = await paused(true)
  await app.answer(answer)

  const message = expect.stringContaining(cause)
  expect(app.events.at(-1)).toMatchObject({ type: 'RUN_ERROR', code: 'invalid_resume', message })
  expect(JSON.stringify(app.events)).not.toContain('private')
  expect((await app.answer(edited({ amount: 4 }))).result).toBe('Done')
  expect(app.paid).toEqual([4])
})

test.each([{ allowEdits: 'pay' }, { runId: 'one' }])(
  'the option %o is refused at once',
  async (options) => {
    const { agent } = await serveConversation([])
    expect(() => agUiHandler(agent, options)).toThrow(Object.keys(options)[0])
  },
)
