import { defineTool } from '@forerun/runner'
import { expect, test } from 'vitest'
import { z } from 'zod'
import { delta, start, tool } from './helpers.js'
import { calling, serveConversation } from './conversation.js'

const edit = defineTool({
  name: 'edit',
  schema: z.object({ old: z.string(), text: z.string() }),
  early: { triggerFields: ['old'] },
  execute: ({ old }, ctx) => ctx.reject(`The file has no "${old}".`),
})
const look = tool('look', () => 'seen', { early: true })
const never = () => new Promise(() => {})

test('a rejected call cuts its turn, the page gets the reason, and the thread round-trips', async () => {
  const turn = [
    start('l', 'look'),
    delta('l', '{}'),
    start('e', 'edit'),
    delta('e', '{"old":"x","text":"a long'),
    never,
  ]
  const app = await serveConversation([turn, 'Sorry.', 'Done'], [edit, look])

  expect((await app.say('Edit')).result).toBe('Sorry.')
  expect(app.ofType('TOOL_CALL_END')).toHaveLength(2)
  const byCall = Object.fromEntries(app.ofType('TOOL_CALL_RESULT').map((e) => [e.toolCallId, e]))
  expect(byCall).toMatchObject({
    l: { content: 'seen' },
    e: {
      content: 'The call was rejected: The file has no "x".',
      metadata: { forerun: { status: 'error', code: 'rejected' } },
    },
  })
  expect(app.histories[0][1].toolCalls[1].args).toEqual({ old: 'x' })
  expect(app.errors).toEqual([])
  await app.expectRoundTrip()
})

test('a cut also ends a call that was being written beside the rejected one', async () => {
  const turn = [
    start('l', 'look'),
    start('e', 'edit'),
    delta('l', '{"a":1,"b":'),
    delta('e', '{"old":"x",'),
    never,
  ]
  const app = await serveConversation([turn, 'Sorry.', 'Done'], [edit, look])
  await app.say('Edit')

  expect(app.ofType('TOOL_CALL_RESULT')).toHaveLength(2)
  await app.expectRoundTrip()
})

test('without early start, a rejected call keeps all its arguments', async () => {
  const args = { old: 'x', text: 'y' }
  const app = await serveConversation([calling('edit', 'e', args), 'Sorry.', 'Done'], [edit], {
    early: false,
  })
  await app.say('Edit')

  expect(app.histories[0][1].toolCalls[0].args).toEqual(args)
  await app.expectRoundTrip()
})
