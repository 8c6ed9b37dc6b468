import { agentAsTool } from '@forerun/runner'
import { CancelledFailure } from '@temporalio/workflow'
import { describe, expect, test } from 'vitest'
import { z } from 'zod'
import { decideUpdate, pendingQuery, steerUpdate } from '../../src/workflow/index.js'
import {
  agentOf,
  byTurn,
  calls,
  contents,
  failureOf,
  gate,
  historyOf,
  pendingOf,
  serve,
  toolOf,
} from './helpers.js'

const decide = (handle, callId, decision, runId = undefined) =>
  handle.executeUpdate(decideUpdate, { args: [{ callId, decision, runId }] })
const steer = (handle, ...args) => handle.executeUpdate(steerUpdate, { args })

/** Answers with the results of its calls, and then with what the user has said. */
function payer(names = ['pay'], execute = ({ text = 'all' }) => `paid ${text}`) {
  const answer = (messages) => [...contents(messages, 'tool'), ...contents(messages, 'user')]
  return agentOf(
    ({ messages }) => (messages.length === 1 ? calls(...names) : answer(messages).join('|')),
    [toolOf('pay', execute, { needsApproval: true })],
  )
}

describe('approval', () => {
  test('holds no worker, and goes on with another', async () => {
    const first = await serve({ agents: [payer()] }, { maxConcurrentActivityTaskExecutions: 1 })
    const handle = await first.start('one', 'agent', 'Go', { runId: 'r' })
    const call = { runId: 'r', callId: 'call_1_1', toolName: 'pay', args: {} }
    expect(await pendingOf(handle)).toEqual([call])
    expect((await handle.describe()).raw.pendingActivities).toEqual([])
    // The worker's one slot is free for the next run.
    await pendingOf(await first.start('one', 'agent', 'Go'))
    await first.stop()

    const agent = payer()
    await serve({ agents: [agent] }, { taskQueue: first.taskQueue })
    await decide(handle, call.callId, true)
    expect((await handle.result()).output).toBe('paid all|Go')
    expect(agent.model.requests).toHaveLength(1)
    expect(await handle.query(pendingQuery)).toEqual([])
  })

  test('refuses a wrong call, a stray value and a second decision', async () => {
    const { start } = await serve({ agents: [payer(['pay', 'pay'])] })
    const handle = await start('one', 'agent', 'Go')
    await pendingOf(handle, 2)
    const refusal = async (update) => (await failureOf(update)).message
    expect(await refusal(decide(handle, 'other', true))).toMatch('"other" is not waiting')
    expect(await refusal(handle.executeUpdate(decideUpdate))).toMatch('{ callId, decision }')
    for (const stray of [
      'yes',
      1,
      null,
      undefined,
      {},
      { approved: false, args: {} },
      { args: [] },
    ]) {
      expect(await refusal(decide(handle, 'call_1_1', stray))).toMatch('must be true, false')
    }
    await decide(handle, 'call_1_1', { reason: 'Too much.' })
    expect(await refusal(decide(handle, 'call_1_1', true))).toMatch('is not waiting')
    await decide(handle, 'call_1_2', true)
    expect((await handle.result()).output).toMatch(/Too much\..*\|paid all\|Go$/)
  })

  test('takes a decision that comes while an earlier one is being acted on', async () => {
    const [started, decided] = [gate(), gate()]
    const agent = payer(['pay', 'pay'], () => (started.open(), decided()))
    const handle = await (await serve({ agents: [agent] })).start('one', 'agent', 'Go')
    await pendingOf(handle, 2)
    await decide(handle, 'call_1_1', true)
    await started()
    expect(await pendingOf(handle)).toMatchObject([{ callId: 'call_1_2' }])
    await decide(handle, 'call_1_2', true)
    decided.open('paid')
    expect((await handle.result()).output).toBe('paid|paid|Go')
  })

  test('hands back arguments that do not fit, and runs with those that do', async () => {
    const handle = await (await serve({ agents: [payer()] })).start('one', 'agent', 'Go')
    await pendingOf(handle)
    await decide(handle, 'call_1_1', { args: { text: 5 } })
    expect((await pendingOf(handle))[0].problem).toMatch('do not fit the schema')
    await decide(handle, 'call_1_1', { args: { text: 'half' } })
    expect((await handle.result()).output).toMatch('paid half')
  })

  test('hands back only the edit that does not fit', async () => {
    const { start } = await serve({ agents: [payer(['pay', 'pay'])] })
    const edits = ['half', 5, 'rest'].map((text) => ({ args: { text } }))
    const { output } = await (await start('deciding', 'agent', edits)).result()
    expect(output).toMatch(/paid half\|[^]*paid rest\|Go$/)
  })

  test('fails when approve keeps giving an edit that does not fit', async () => {
    const { start } = await serve({ agents: [payer()] })
    const handle = await start('deciding', 'agent', [{ args: { text: 5 } }])
    const message = expect.stringMatching(/after 5 decisions.*do not fit the schema/)
    expect(await failureOf(handle.result())).toMatchObject({ type: 'invalid_input', message })
    expect((await historyOf(handle)).attempts).toBe(6)
  })

  test('does not blame an edited call that has run for a later failure', async () => {
    const pay = toolOf('pay', () => 'paid', { needsApproval: true })
    const agent = agentOf([calls('pay'), 'Done.'], [pay])
    const prepareTurn = ({ turn }) => (turn === 2 ? { history: [{ role: 'nobody' }] } : undefined)
    const handle = await (await serve({ agents: [agent], prepareTurn })).start('one', 'agent', 'Go')
    await pendingOf(handle)
    await decide(handle, 'call_1_1', { args: { text: 'half' } })
    expect(await failureOf(handle.result())).toMatchObject({ type: 'invalid_input' })
  })

  test('asks again when a call has other arguments than were shown', async () => {
    const [started, decided] = [gate(), gate()]
    let price = 5
    const paid = []
    const schema = z.object({}).transform(() => ({ price }))
    const tools = [
      toolOf('hold', () => (started.open(), decided()), { needsApproval: true }),
      toolOf('pay', (args) => paid.push(args.price), { needsApproval: true, schema }),
    ]
    const agent = agentOf([calls('hold', 'pay'), 'Done.'], tools)
    const handle = await (await serve({ agents: [agent] })).start('one', 'agent', 'Go')
    expect((await pendingOf(handle, 2))[1].args).toEqual({ price: 5 })
    price = 5000
    await decide(handle, 'call_1_1', true)
    await started()
    await decide(handle, 'call_1_2', true)
    decided.open()
    expect(await pendingOf(handle)).toMatchObject([{ args: { price: 5000 } }])
    expect(paid).toEqual([])
    await decide(handle, 'call_1_2', true)
    await handle.result()
    expect(paid).toEqual([5000])
  })

  test('keeps a decision across an attempt that fails', async () => {
    const [started, decided] = [gate(), gate()]
    const agent = payer(['pay', 'pay'], () => (started.open(), decided()))
    const { start, client } = await serve({ agents: [agent] })
    const handle = await start('one', 'agent', 'Go')
    await pendingOf(handle, 2)
    await decide(handle, 'call_1_1', true)
    await started()
    await decide(handle, 'call_1_2', { reason: 'Too much.' })
    const [{ activityId }] = (await handle.describe()).raw.pendingActivities
    await client.activity.fail({ workflowId: handle.workflowId, activityId }, new Error('Lost.'))
    expect((await handle.result()).output).toMatch(/may have had an effect.*\|.*Too much/)
  })

  test("reaches an inner agent's call", async () => {
    const ask = agentAsTool(payer(), { name: 'ask', description: 'Asks.' })
    const first = { toolCalls: [{ toolName: 'ask', callId: 'outer', args: { input: 'Pay' } }] }
    const script = ({ messages }) => contents(messages, 'tool')[0] ?? first
    const { start } = await serve({ agents: [agentOf(script, [ask])] })
    const handle = await start('one', 'agent', 'Go')
    const [{ callId }] = await pendingOf(handle)
    await decide(handle, callId, true)
    expect([callId, (await handle.result()).output]).toEqual(['outer/call_1_1', 'paid all|Pay'])
  })

  test('can have a deadline in the workflow, which an update beats', async () => {
    const { start } = await serve({ agents: [payer(['pay', 'pay'])] })
    const late = await (await start('withDeadline', 'agent', 'Go', 1)).result()
    expect(late.output.match(/Nobody answered/g)).toHaveLength(2)

    const handle = await start('withDeadline', 'agent', 'Go', '1 day')
    await pendingOf(handle, 2)
    await decide(handle, 'call_1_1', true)
    await expect.poll(async () => (await handle.describe()).raw.pendingActivities).toEqual([])
    await decide(handle, 'call_1_2', true)
    const asked = ['call_1_1', 'call_1_2']
    expect(await handle.result()).toMatchObject({ output: 'paid all|paid all|Go', asked })
  })

  test('ends with a cancelled workflow', async () => {
    const { start } = await serve({ agents: [payer()] })
    const handle = await start('withDeadline', 'agent', 'Go', '1 day')
    await pendingOf(handle)
    await handle.cancel()
    expect(await failureOf(handle.result())).toBeInstanceOf(CancelledFailure)
  })

  test('and steering ask for a runId when several runs fit', async () => {
    const runs = ['a', 'b'].map((runId) => ({ input: 'Go', runId }))
    const handle = await (await serve({ agents: [payer()] })).start('several', 'agent', runs)
    await pendingOf(handle, 2)
    for (const update of [() => decide(handle, 'call_1_1', true), () => steer(handle, 'Hi')]) {
      expect((await failureOf(update())).message).toMatch('several runs: "a", "b"')
    }
    await steer(handle, 'Hi', 'b')
    await decide(handle, 'call_1_1', true, 'a')
    await decide(handle, 'call_1_1', true, 'b')
    const outputs = (await handle.result()).map(({ output }) => output)
    expect(outputs).toEqual(['paid all|Go', 'paid all|Go|Hi'])
  })
})

describe('steering', () => {
  const echo = ({ messages }) => contents(messages, 'user').join('|')

  test('enters before the next request, in order', async () => {
    const [started, steered] = [gate(), gate()]
    const work = toolOf('work', () => (started.open(), steered()))
    const agent = agentOf((request) => byTurn(calls('work'), echo(request))(request), [work])
    const handle = await (await serve({ agents: [agent] })).start('one', 'agent', 'Go')
    await started()
    await steer(handle, 'one')
    await steer(handle, { role: 'user', content: 'two' })
    steered.open()
    expect(await handle.result()).toMatchObject({ output: 'Go|one|two', undelivered: [] })
    expect(agent.model.requests).toHaveLength(2)
  })

  test('wakes a run that waits for a background call', async () => {
    const [waiting, woken] = [gate(), gate()]
    const slow = toolOf('slow', woken, { background: true })
    const script = (request) => {
      if (echo(request) === 'Go|Hurry') woken.open('done')
      return byTurn(calls('slow'), calls('wait'))(request) ?? 'Done.'
    }
    const hooks = { onToolStart: ({ tool }) => tool.name === 'wait' && waiting.open() }
    const { start } = await serve({ agents: [agentOf(script, [slow])], hooks })
    const handle = await start('one', 'agent', 'Go')
    await waiting()
    await steer(handle, 'Hurry')
    expect(await handle.result()).toMatchObject({ status: 'completed', undelivered: [] })
  })

  test('gets its turn when it comes as the worker is finishing', async () => {
    const [ending, steered] = [gate(), gate()]
    const hooks = { onAgentEnd: () => (ending.open(), steered()) }
    const handle = await (
      await serve({ agents: [agentOf(echo)], hooks })
    ).start('one', 'agent', 'Go')
    await ending()
    await steer(handle, 'More')
    steered.open()
    expect(await handle.result()).toMatchObject({ output: 'Go|More', undelivered: [] })
  })

  test('comes back as undelivered when a part is invalid, or the run fails', async () => {
    const invalid = { role: 'user', content: [{ type: 'smell' }] }
    const late = { role: 'user', content: 'Late' }
    const { start } = await serve({ agents: [payer()] })
    const steered = async (maxTurns, ...messages) => {
      const handle = await start('one', 'agent', 'Go', { maxTurns })
      await pendingOf(handle)
      for (const message of messages) await steer(handle, message)
      await decide(handle, 'call_1_1', true)
      return handle.result()
    }
    const undelivered = [invalid]
    expect(await steered(5, invalid, late)).toMatchObject({
      output: 'paid all|Go|Late',
      undelivered,
    })
    const failure = await failureOf(steered(1, late))
    expect(failure).toMatchObject({ type: 'max_turns', details: [{ undelivered: [late] }] })
  })

  test('is refused after the run, and for what is no user message', async () => {
    const handle = await (await serve({ agents: [payer()] })).start('lingering', 'agent', 'Go')
    await pendingOf(handle)
    const before = await historyOf(handle)
    for (const stray of [5, null, { role: 'assistant', content: 'Hi' }]) {
      expect((await failureOf(steer(handle, stray))).message).toMatch('must be text')
    }
    expect((await historyOf(handle)).bytes).toEqual(before.bytes)
    await decide(handle, 'call_1_1', true)
    await expect.poll(async () => (await handle.describe()).raw.pendingActivities).toEqual([])
    expect((await failureOf(steer(handle, 'Late'))).message).toBe('No run is under way.')
    await handle.signal('release')
  })
})
