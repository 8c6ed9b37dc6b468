import { describe, expect, test, vi } from 'vitest'
import { z } from 'zod'
import { agentAsTool, resume, run, runStreamed, stateFromJournal } from '@forerun/runner'
import { onFakeClock, sleep } from './fake-clock.js'
import {
  agentOf,
  byTurn,
  calls,
  callWith,
  collect,
  failure,
  finish,
  gate,
  never,
  settle,
  shownText,
  store,
  text,
  thought,
  tool,
  whole,
} from './support.js'

const PIN = 'PIN 4711'
const noPin = ({ output }) =>
  JSON.stringify(output).includes(PIN) ? { reason: 'A PIN.' } : undefined
const guardrails = { output: [noPin] }

/** The events and the result of a run, and all of both as text. */
async function watch(agent, options) {
  const stream = runStreamed(agent, 'go', options)
  const events = await collect(stream)
  const result = await stream.result
  return { events, result, all: JSON.stringify([events, result]) + shownText(events) }
}

describe('a refused answer reaches nobody', () => {
  const answer = `Your ${PIN}.`
  test.each([
    ['by itself', () => agentOf([answer], [], { guardrails })],
    ['cut by the limit', () => agentOf([{ text: answer, finish: 'length' }], [], { guardrails })],
    ['after a reminder', () => agentOf(['', answer], [], { guardrails })],
    [
      'two handoffs later, from an agent that would stream',
      () => {
        const streams = { output: [() => undefined], streamUnchecked: true }
        const last = agentOf([answer], [], { name: 'last', guardrails: streams })
        const next = agentOf([calls('transfer_to_last')], [], { name: 'next', handoffs: [last] })
        return agentOf([calls('transfer_to_next')], [], { handoffs: [next], guardrails })
      },
    ],
    [
      'as an object, after a handoff from an agent that checks text',
      () => {
        const output = z.object({ note: z.string() })
        const next = agentOf([JSON.stringify({ note: answer })], [], { name: 'next', output })
        return agentOf([calls('transfer_to_next')], [], { handoffs: [next], guardrails })
      },
    ],
    [
      'while a background call runs',
      () => agentOf([calls('a'), answer], [tool('a', never, { background: true })], { guardrails }),
    ],
  ])('%s', async (_, makeAgent) => {
    const { result, all } = await watch(makeAgent())
    expect(result).toMatchObject({ status: 'refused', refusal: { reason: 'A PIN.' } })
    expect(all).not.toContain(PIN)
    expect((await run(agentOf(['ok']), result.messages)).output).toBe('ok')
  })

  test('before a steering message, which comes back', async () => {
    const turn = [text(PIN), () => stream.steer('And?'), finish('stop')]
    const stream = runStreamed(agentOf([turn, 'ok'], [], { guardrails }), 'go')
    expect(shownText(await collect(stream))).toBe('')
    expect(await stream.result).toMatchObject({
      status: 'refused',
      undelivered: [{ content: 'And?' }],
    })
  })

  test('as partial output', async () => {
    const output = z.object({ safe: z.string(), note: z.string() })
    const agent = agentOf([`{"safe":"a","note":"${PIN}"}`], [], { output, guardrails })
    const stream = runStreamed(agent, 'go')
    expect(await collect(stream.partialOutput)).toEqual([])
    expect((await collect(stream)).map(({ type }) => type)).not.toContain('output-field')
  })

  test('after a crash at any entry', async () => {
    const script = byTurn({ text: `First, ${PIN}.`, ...calls('a') }, PIN)
    const agent = agentOf(script, [tool('a')], { guardrails })
    const { entries, journal } = store()
    await run(agent, 'go', { journal })
    for (let kept = 1; kept <= entries.length; kept++) {
      const seen = []
      const hooks = { onModelStart: (event) => seen.push(event) }
      const state = stateFromJournal(entries.slice(0, kept))
      const result = await resume(agentOf(script, [tool('a')], { guardrails }), state, { hooks })
      expect(result.status).toBe('refused')
      expect(JSON.stringify([result, seen])).not.toContain(PIN)
    }
  })
})

test.each([
  ['the stream breaks', [text(PIN), new Error('down')], noPin],
  ['the stream breaks in a call', [text(PIN), ...whole('a'), new Error('down')], noPin],
  ['a check of the answer throws', PIN, () => Promise.reject(new Error('down'))],
  ['a check of prose throws', { text: PIN, ...calls('a') }, () => Promise.reject(new Error('no'))],
])('unchecked text is not in the error or its events when %s', async (_, turn, check) => {
  const events = []
  const stream = runStreamed(
    agentOf([turn], [tool('a')], { guardrails: { output: [check] } }),
    'go',
  )
  const error = await failure(
    (async () => {
      for await (const event of stream) events.push(event)
    })(),
  )
  expect(JSON.stringify([events, error.messages]) + shownText(events)).not.toContain(PIN)
  expect((await run(agentOf(['ok']), error.messages)).output).toBe('ok')
})

describe('text that is no answer', () => {
  test('is checked as such, and so is reasoning', async () => {
    const check = vi.fn()
    const turns = [
      { reasoning: 'Hm.', text: 'Looking.', ...calls('a') },
      { reasoning: 'Easy.', text: 'Done.' },
    ]
    const { events } = await watch(agentOf(turns, [tool('a')], { guardrails: { output: [check] } }))
    expect(check.mock.calls.map(([{ output, isAnswer }]) => [output, isAnswer])).toEqual([
      ['Looking.', false],
      ['Hm.', false],
      ['Done.', true],
      ['Easy.', false],
    ])
    expect([shownText(events), shownText(events, 'reasoning-delta')]).toEqual([
      'Looking.Done.',
      'Hm.Easy.',
    ])
  })

  test.each([
    ['prose', [thought('Hm.'), text(PIN)], { content: '', reasoning: 'Hm.' }],
    ['reasoning', [thought(PIN), text('Looking.')], { content: 'Looking.' }],
  ])('is only withheld if it is refused %s, with its provider data', async (_, steps, kept) => {
    const turn = [...steps, ...whole('a'), { ...finish(), providerData: { own: [{ text: PIN }] } }]
    const { result, all } = await watch(agentOf([turn, 'ok'], [tool('a')], { guardrails }))
    expect([result.output, result.calls[0].status]).toEqual(['ok', 'ok'])
    expect(result.messages[1]).toEqual({ role: 'assistant', toolCalls: expect.any(Array), ...kept })
    expect(all).not.toContain(PIN)
  })

  test('is withheld from a paused result and its state', async () => {
    const pay = tool('pay', undefined, { needsApproval: true })
    const agent = agentOf([{ text: PIN, ...calls('pay') }, 'ok'], [pay], { guardrails })
    const { result, all } = await watch(agent)
    expect([result.status, all.includes(PIN)]).toEqual(['paused', false])
    expect((await resume(agent, result.state, { approvals: { pay: true } })).output).toBe('ok')
  })

  test('reaches no reader past a check that is written for an object', async () => {
    const check = vi.fn(({ output }) => (output.n.toFixed() === '0' ? { reason: '0' } : undefined))
    const turns = [
      { reasoning: PIN, text: PIN, ...calls('a') },
      { reasoning: PIN, text: '{"n":1}' },
    ]
    const options = { output: z.object({ n: z.number() }), guardrails: { output: [check] } }
    const { events, result } = await watch(agentOf(turns, [tool('a')], options))
    const ends = events.filter(({ type }) => type === 'model-end')
    expect([shownText(events), shownText(events, 'reasoning-delta')]).toEqual(['{"n":1}', ''])
    expect(JSON.stringify(ends)).not.toContain(PIN)
    expect([result.output, check.mock.calls.length]).toEqual([{ n: 1 }, 1])
  })

  test(`includes an inner agent's, which the outer agent's checks keep from the reader`, async () => {
    const inner = agentOf([{ text: 'Looking.', ...calls('a') }, PIN], [tool('a')], { name: 'in' })
    const tools = [agentAsTool(inner, { name: 'ask' })]
    const outer = agentOf([callWith('ask', { input: 'x' }), 'ok'], tools, { guardrails })
    const { events, result } = await watch(outer)
    expect([shownText(events), result.status]).toEqual(['Looking.ok', 'completed'])
  })
})

test('holding text back delays neither the start nor the end of a tool', async () => {
  const times = {}
  await onFakeClock((clock) => {
    const read = tool('read', () => void (times.start = clock()), { early: true })
    const turn = [text('Looking.'), ...whole('read'), () => sleep(100), finish()]
    const agent = agentOf([turn, 'ok'], [read], { guardrails: { output: [() => sleep(500)] } })
    const note = (name) => () => void (times[name] ??= clock())
    return run(agent, 'go', { hooks: { onToolEnd: note('end'), onModelEnd: note('text') } })
  })
  expect(times).toEqual({ start: 0, end: 100, text: 600 })
})

test('streamUnchecked streams at once, and a refused answer still stays out of the result', async () => {
  const verdict = gate()
  const output = [(info) => verdict.opened.then(() => noPin(info))]
  const stream = runStreamed(
    agentOf([PIN], [], { guardrails: { output, streamUnchecked: true } }),
    'go',
  )
  const events = []
  const reading = (async () => {
    for await (const event of stream) events.push(event)
  })()
  await settle()
  expect(shownText(events)).toBe(PIN)
  verdict.open()
  await reading
  expect(JSON.stringify(await stream.result)).not.toContain(PIN)
})
