import { readFileSync } from 'node:fs'
import { expect, test } from 'vitest'
import { answers, connect, serve, tool } from './helpers.js'

const read = (name) =>
  JSON.parse(readFileSync(new URL(`fixtures/${name}`, import.meta.url), 'utf8'))
const { secret, threadId, messages, interrupts, key, value } = read('v1.json')
const pay = tool('pay', ({ amount }) => `paid ${amount}`, { needsApproval: true })

async function resumeFrom(stored) {
  const store = { take: (asked) => (asked === key ? stored : undefined) }
  const app = await serve(['Done'], [pay], { store, userId: () => 'ann' })
  const { client, events } = connect(app.url, { threadId, initialMessages: messages })
  await client.runAgent({ resume: answers(interrupts, { approved: true }) })
  return { ...app, events }
}

test('a version 1 pause resumes', async () => {
  const { model } = await resumeFrom(value)
  expect(model.requests[0].messages.at(-1)).toMatchObject({ callId: 'c', content: 'paid 5' })
})

test('a newer pause is refused', async () => {
  const { events, errors } = await resumeFrom(JSON.stringify({ ...JSON.parse(value), version: 2 }))
  expect(events.at(-1).type).toBe('RUN_ERROR')
  expect(errors[0].message).toMatch(/version 2.*Upgrade/)
})

test('version 1 sealed values open', async () => {
  const app = await serve(['Done'], [pay], { secret, userId: () => 'ann' })
  await connect(app.url, { initialMessages: messages }).say('More')

  expect(app.model.requests[0].messages.slice(2, 4)).toMatchObject([
    { content: 'Tool "broken" failed: disk full', isError: true },
    { toolCalls: [{ callId: 'c' }], providerData: { acme: 'signature' } },
  ])
})
