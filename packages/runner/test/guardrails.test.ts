import { describe, expect, test, vi } from 'vitest'
import { z } from 'zod'
import { agentAsTool, resume, run, runStreamed } from '@forerun/runner'
import {
  agentOf,
  calls,
  collect,
  failure,
  finish,
  gate,
  never,
  settle,
  tool,
  whole,
} from './support.js'

const text = (delta) => ({ type: 'text-delta', delta })
const noSecrets = ({ input, output }) =>
  (input ?? output).includes('secret') ? { reason: 'No secrets.' } : undefined

describe('input checks', () => {
  test('may run beside the model, and then no tool starts and no text goes out until they pass', async () => {
    const log = []
    const verdict = gate()
    const read = tool('read', () => log.push('tool'), { early: true })
    const turn = [text('Hi'), ...whole('read'), settle, () => verdict.open(), settle, finish()]
    const check = () => verdict.opened.then(() => void log.push('pass'))
    const agent = agentOf([turn, 'ok'], [read], {
      guardrails: { input: [check], inputBesideModel: true },
    })
    for await (const { type } of runStreamed(agent, 'go'))
      if (type === 'text-delta') log.push('text')
    expect([log[0], log.slice(1).sort()]).toEqual(['pass', ['text', 'text', 'tool']])
  })

  test.each([
    ['still writes', never],
    ['has finished', finish()],
  ])('beside it, refuse a run whose model %s, and nothing gets out', async (_, last) => {
    const execute = vi.fn()
    const input = [never, (info) => settle().then(() => noSecrets(info))]
    const agent = agentOf(
      [[text('Sure'), ...whole('read'), last]],
      [tool('read', execute, { early: true })],
      { guardrails: { input, inputBesideModel: true } },
    )
    const stream = runStreamed(agent, 'a secret')
    expect((await collect(stream)).map(({ type }) => type).join(' ')).toBe(
      'agent-start model-start model-error agent-end',
    )
    expect(await stream.result).toMatchObject({
      status: 'refused',
      refusal: { reason: 'No secrets.' },
      output: '',
      messages: [],
    })
    expect(execute).not.toHaveBeenCalled()
  })

  test('beside it, leave the usage of a finished reply as the server reported it', async () => {
    const usage = { inputTokens: 9, outputTokens: 1 }
    const input = [(info) => settle().then(() => noSecrets(info))]
    const agent = agentOf([[text('Sure, here it is.'), { ...finish('stop'), usage }]], [], {
      guardrails: { input, inputBesideModel: true },
    })
    const result = await run(agent, 'a secret')
    expect([result.status, result.usage]).toEqual(['refused', usage])
  })

  test('see each new input once, also a steering message after a handoff', async () => {
    const [first, second] = [vi.fn(noSecrets), vi.fn()]
    const turns = [[...whole('a'), () => stream.steer('a secret'), finish()], 'ok']
    const next = agentOf(turns, [tool('a')], { name: 'next', guardrails: { input: [second] } })
    const agent = agentOf([calls('a'), calls('transfer_to_next')], [tool('a')], {
      handoffs: [next],
      guardrails: { input: [first] },
    })
    const stream = runStreamed(agent, 'go')
    expect((await stream.result).status).toBe('refused')
    for (const check of [first, second]) {
      expect(check.mock.calls.map(([{ input }]) => input)).toEqual(['go', 'a secret'])
    }
  })
})

describe('output checks', () => {
  test('keep a refused answer out of the result and of onAgentEnd', async () => {
    const onAgentEnd = vi.fn()
    const agent = agentOf(['the secret is 7'], [], { guardrails: { output: [noSecrets] } })
    const result = await run(agent, 'go', { hooks: { onAgentEnd } })
    expect(result).toMatchObject({ status: 'refused', refusal: { reason: 'No secrets.' } })
    expect(JSON.stringify([result, onAgentEnd.mock.calls])).not.toContain('secret is')
  })

  test("keep an inner agent's refused prose out of its later events", async () => {
    const turn = [text('The secret is 7.'), ...whole('read'), finish()]
    const inner = agentAsTool(agentOf([turn, 'Found.'], [tool('read')]), { name: 'inner' })
    const ask = { toolCalls: [{ toolName: 'inner', args: { input: 'Find it.' } }] }
    const agent = agentOf([ask, 'ok'], [inner], { guardrails: { output: [noSecrets] } })
    const events = await collect(runStreamed(agent, 'go'))
    expect(events.at(-1)).toMatchObject({ status: 'completed' })
    expect(JSON.stringify(events)).not.toContain('secret is')
  })

  test('get the validated object', async () => {
    const check = vi.fn()
    const output = z.object({ n: z.number().default(1) })
    const agent = agentOf(['{}'], [], { output, guardrails: { output: [check] } })
    expect((await run(agent, 'go')).status).toBe('completed')
    expect(check.mock.calls).toMatchObject([[{ output: { n: 1 } }]])
  })
})

test.each(['input', 'output'])(
  'an %s check that throws fails the run, and runs again on resume',
  async (kind) => {
    const check = vi
      .fn()
      .mockRejectedValueOnce(new Error('down'))
      .mockReturnValue({ reason: 'No.' })
    const agent = agentOf(() => 'ok', [], { guardrails: { [kind]: [check] } })
    const error = await failure(run(agent, 'go'))
    expect(error).toMatchObject({ code: 'callback_failed', message: expect.stringMatching(/down/) })
    expect((await resume(agent, error.state)).status).toBe('refused')
  },
)

test('neither a false nor a misspelt kind passes for a pass', async () => {
  const agent = agentOf(['ok'], [], { guardrails: { input: [() => false] } })
  expect((await failure(run(agent, 'go'))).message).toMatch(/nothing, or \{ reason \}/)
  expect(() => agentOf([], [], { guardrails: { inputs: [noSecrets] } })).toThrow('guardrails')
})
