import { agentAsTool, defineAgent } from '@forerun/runner'
import { scriptedModel } from '@forerun/runner/testing'
import { describe, expect, test } from 'vitest'
import { z } from 'zod'
import { tool, user } from './helpers.js'
import { calling, serveConversation } from './conversation.js'

const yes = { approved: true }

function payments() {
  const paid = []
  const schema = z.object({ amount: z.number() })
  const execute = ({ amount }) => (paid.push(amount), 'paid')
  return { paid, pay: tool('pay', execute, { needsApproval: true, schema }) }
}

/** An agent as a tool that may pause. Every call in these tests has the id `c`. */
function asTool(name, script, tools) {
  const agent = defineAgent({ name, model: scriptedModel(script), tools })
  return agentAsTool(agent, { name, pause: true })
}
const asking = (name) => calling(name, 'c', { input: 'Pay' })
const paying = (amount) => calling('pay', 'c', { amount })

describe('an inner approval', () => {
  test('is an interrupt on its own call, and the same subagent goes on', async () => {
    const { paid, pay } = payments()
    const clerk = asTool('clerk', [paying(5), paying(6), 'Both paid.'], [pay])
    const app = await serveConversation([asking('clerk'), 'Done', 'Done'], [clerk])
    await app.say('Pay')
    const [{ subagentRunId }] = app.ofType('SUBAGENT_STARTED')

    for (const done of [[], [5]]) {
      const { toolCallId } = app.ofType('TOOL_CALL_START').at(-1)
      expect(app.client.pendingInterrupts).toMatchObject([{ toolCallId, subagentRunId }])
      expect(paid).toEqual(done)
      await app.answer(yes)
      expect(app.ofType('TOOL_CALL_RESULT')).toContainEqual(
        expect.objectContaining({ toolCallId, subagentRunId, content: 'paid' }),
      )
    }
    expect(app.ofType('SUBAGENT_FINISHED').map((e) => [e.subagentRunId, e.outcome?.type])).toEqual([
      [subagentRunId, 'suspended'],
      [subagentRunId, 'suspended'],
      [subagentRunId, undefined],
    ])
    expect(app.histories.at(-1)[2].content).toBe('Both paid.')
    await app.expectRoundTrip()
  })

  test('two agents down can be edited, after an edit that did not fit', async () => {
    const { paid, pay } = payments()
    const clerk = asTool('clerk', [paying(5), 'Paid.'], [pay])
    const boss = asTool('boss', [asking('clerk'), 'It is paid.'], [clerk])
    const app = await serveConversation([asking('boss'), 'Done', 'Done'], [boss], {
      allowEdits: true,
    })
    await app.say('Pay')
    const { toolCallId, subagentRunId } = app.ofType('TOOL_CALL_START').at(-1)
    expect(app.client.pendingInterrupts).toMatchObject([{ toolCallId, subagentRunId }])

    await app.answer({ ...yes, editedArgs: { amount: 'all' } })
    expect(app.events.at(-1).code).toBe('invalid_resume')
    expect((await app.answer({ ...yes, editedArgs: { amount: 3 } })).result).toBe('Done')
    expect(paid).toEqual([3])
    await app.expectRoundTrip()
  })

  test('beside an outer one gets an answer of its own', async () => {
    const { paid, pay } = payments()
    const clerk = asTool('clerk', [paying(5), 'Paid.'], [pay])
    const toolCalls = [...asking('clerk').toolCalls, { toolName: 'pay', args: { amount: 9 } }]
    const app = await serveConversation([{ toolCalls }, 'Done', 'Done'], [clerk, pay])
    await app.say('Pay')
    const resume = app.client.pendingInterrupts.map(({ id, subagentRunId }) => ({
      interruptId: id,
      status: 'resolved',
      payload: { approved: subagentRunId !== undefined },
    }))

    expect(resume).toHaveLength(2)
    await app.client.runAgent({ resume })
    expect(paid).toEqual([5])
    await app.expectRoundTrip()
  })
})

test('a message beside an answer is heard once, though the same turn pauses again', async () => {
  const { paid, pay } = payments()
  const toolCalls = [1, 2].map((amount) => ({ toolName: 'pay', args: { amount } }))
  const clerk = asTool('clerk', [paying(5), { toolCalls }, 'Paid.'], [pay])
  const app = await serveConversation([asking('clerk'), 'Done', 'Done'], [clerk])
  await app.say('Pay')
  for (const said of ['One', 'Two']) {
    app.client.addMessage(user(said))
    await app.answer(yes)
  }

  expect(paid).toEqual([5, 1, 2])
  const sent = app.model.requests[1].messages.map(({ content }) => content)
  expect(sent).toEqual(['Pay', '', 'Paid.', 'One', 'Two'])
  await app.expectRoundTrip()
})
