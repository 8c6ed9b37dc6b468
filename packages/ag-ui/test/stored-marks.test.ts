import { readFileSync } from 'node:fs'
import { agentAsTool, defineAgent } from '@forerun/runner'
import { scriptedModel } from '@forerun/runner/testing'
import { expect, test } from 'vitest'
import { answers, connect, serve, tool } from './helpers.js'
import { slowTool } from './conversation.js'

// A thread with a summary and a background call, which has paused inside an inner agent.
const { secret, threadId, messages, interrupts, key, value } = JSON.parse(
  readFileSync(new URL('fixtures/v1-inner-pause.json', import.meta.url), 'utf8'),
)

test('a stored inner pause resumes, with an edit', async () => {
  const pay = tool('pay', ({ amount }) => `paid ${amount}`, { needsApproval: true })
  const model = scriptedModel(['Paid.'])
  const clerk = agentAsTool(defineAgent({ name: 'clerk', model, tools: [pay] }), {
    name: 'clerk',
    pause: true,
  })
  const store = { take: (asked) => (asked === key ? value : undefined) }
  const app = await serve(['Done'], [slowTool('tests').tool, clerk], { store, allowEdits: true })
  const { client } = connect(app.url, { threadId, initialMessages: messages })
  const resume = answers(interrupts, { approved: true, editedArgs: { amount: 3 } })

  expect((await client.runAgent({ resume })).result).toBe('Done')
  expect(model.requests[0].messages.at(-1).content).toContain('paid 3')
})

test('a stored summary and a stored late result open', async () => {
  const app = await serve(['Done'], [], { secret })
  await connect(app.url, { initialMessages: messages }).say('More')

  const sent = app.model.requests[0].messages
  expect(sent[0]).toEqual({ role: 'user', content: 'Summary' })
  expect(sent.filter(({ role }) => role === 'tool')).toMatchObject([
    { callId: 't', running: true },
    { callId: 'w' },
    { resultOf: 't', content: expect.stringContaining('passed') },
    { callId: 'c', isError: true },
  ])
})
