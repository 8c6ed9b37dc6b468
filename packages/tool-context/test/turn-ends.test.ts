import { describe, expect, it } from 'vitest'
import { gatedTurn, settled } from './turn-support.js'

const tools = { read: { early: true }, slow: {} }

describe('the end of a call in a turn', () => {
  it.each([
    [{ n: 1 }, 1],
    ['{ "n": 1 }', undefined],
    [{ n: 2 }, 2],
  ])("comes from the host's input %j", async (input, attempts) => {
    const t = gatedTurn(tools)
    t.call('a', 'read', '{"n":1}')
    await t.end('a')
    t.turn.finish('tool-calls')
    const end = await t.turn.execute('a', { input })
    expect(end.result).toEqual(typeof input === 'string' ? JSON.parse(input) : input)
    if (attempts) expect(end.attempts).toHaveLength(attempts)
  })

  it('is its own, where two calls have one id', async () => {
    const t = gatedTurn(tools)
    const calls = [1, 2, 3].map((n) => t.call('a', 'slow', `{"n":${n}}`))
    t.turn.finish('tool-calls')
    await t.end('a')
    await t.turn.deny(calls[1], 'no')
    const ends = await Promise.all([t.turn.execute('a'), t.turn.execute('a')])
    expect(ends.map(({ result }) => result)).toEqual([{ n: 1 }, { n: 3 }])
    expect((await calls[1].ended).status).toBe('denied')
  })

  it.each([
    ['stop', ['ok', 'error']],
    ['length', ['ok', 'error']],
    ['cut', ['ok', 'aborted']],
    ['content-filter', ['aborted', 'aborted']],
  ])('after the finish reason %s is %j for a whole and a cut call', async (reason, statuses) => {
    const t = gatedTurn(tools)
    const calls = [t.call('a', 'read'), t.call('b', 'read', '{"n":')]
    await t.end('a')
    t.turn.finish(reason)
    const ends = await Promise.all(calls.map((call) => t.turn.execute(call)))
    expect(ends.map(({ status }) => status)).toEqual(statuses)
  })

  it('is the same in a filtered turn, whether or not a failure was found in time', async () => {
    const t = gatedTurn(tools)
    const calls = [t.call('a', 'read', '{"n"=1}'), t.call('b', 'read')]
    await settled()
    t.turn.finish('content-filter')
    const ends = await Promise.all(calls.map(({ ended }) => ended))
    expect(ends.map(({ content }) => content)).toEqual(
      Array(2).fill('The call did not run: the provider stopped the turn.'),
    )
  })

  it.each(['abandon', 'signal'])('by %s starts no call that was waiting', async (how) => {
    const controller = new AbortController()
    const t = gatedTurn(tools, { maxConcurrent: 1, signal: controller.signal })
    const calls = [t.call('a', 'read'), t.call('b', 'read')]
    await settled()
    if (how === 'signal') controller.abort()
    else await t.turn.abandon('the stream failed')
    const ends = await Promise.all(calls.map(({ ended }) => ended))
    expect(ends.map(({ status }) => status)).toEqual(['aborted', 'aborted'])
    expect(t.started).toEqual(['a'])
  })

  it("by the call's own signal leaves the others running", async () => {
    const controller = new AbortController()
    const t = gatedTurn(tools)
    t.turn.finish('tool-calls')
    const a = t.turn.execute('a', { toolName: 'slow', input: {}, signal: controller.signal })
    const b = t.turn.execute('b', { toolName: 'slow', input: {} })
    await settled()
    controller.abort()
    expect((await a).message.content).toMatch(/may have had an effect/)
    await t.end('b')
    expect((await b).status).toBe('ok')
  })

  it('says why, for a call that may not wait', async () => {
    const t = gatedTurn({ ...tools, pay: { sequential: true, needsApproval: true } })
    t.call('a', 'pay')
    t.call('b', 'read')
    t.turn.finish('tool-calls')
    const blocked = await t.turn.execute('b', { mayWait: false })
    const pending = await t.turn.execute('a', { mayWait: false })
    expect(blocked.message.content).toMatch(/follow a call that awaits approval/)
    expect(pending.message.content).toMatch(/not approved/)
    expect(t.started).toEqual([])
    expect(t.events.filter(({ type }) => type === 'tool-end')).toHaveLength(2)
  })

  it('is not reported for a call that is set aside', async () => {
    const t = gatedTurn(tools)
    t.turn.postpone(t.call('a', 'slow'))
    t.turn.finish('tool-calls')
    await t.turn.setAside()
    await t.turn.abandon('the step is over')
    expect(t.events).toEqual([])
  })

  it('is given up only once the events of a call that was set aside are out', async () => {
    let hear
    const t = gatedTurn(tools, { onEvent: () => new Promise((resolve) => (hear = resolve)) })
    t.turn.postpone(t.call('a', 'slow', '{"n":1}'))
    t.turn.finish('tool-calls')
    void t.turn.setAside()
    const abandoned = t.turn.abandon('the run was stopped').then(() => 'over')
    expect(await Promise.race([abandoned, settled()])).not.toBe('over')
    hear()
    expect(await abandoned).toBe('over')
  })

  it.each([
    ['tool_timeout', { timeoutMs: 5 }],
    ['aborted', {}],
  ])('is %s if toModelOutput hangs', async (code, definition) => {
    const toModelOutput = () => new Promise(() => {})
    const t = gatedTurn({ slow: { execute: () => 1, toModelOutput, ...definition } })
    t.call('a', 'slow')
    t.turn.finish('tool-calls')
    const ending = t.turn.execute('a')
    await settled()
    if (code === 'aborted') await t.turn.abandon('the user left')
    expect((await ending).error.code).toBe(code)
    expect(t.events.at(-1).type).toBe('tool-end')
  })
})

describe(`a provider's own word for the turn's end`, () => {
  const resultAfter = async (reason) => {
    const t = gatedTurn(tools)
    t.call('a', 'slow')
    await t.end('a')
    t.turn.finish(reason)
    return (await t.turn.execute('a')).content
  }

  it.each(['tool_calls', 'tool_use', 'end_turn', 'STOP', 'MAX_TOKENS'])(
    'lets whole calls run: %s',
    async (reason) => expect(await resultAfter(reason)).toBe('{}'),
  )

  it.each(['pause_turn', undefined])('is named if it is unknown: %s', async (reason) => {
    expect(await resultAfter(reason)).toMatch(new RegExp(`did not run.*${reason}`))
  })
})

it('a timeout tells the model that the call may have had an effect', async () => {
  const t = gatedTurn({ pay: { timeoutMs: 1 } })
  t.call('a', 'pay')
  t.turn.finish('stop')
  expect((await t.turn.execute('a')).content).toMatch(/timed out.*may have had an effect/)
})

describe('a run that is stopped by the discard of an early attempt', () => {
  function stoppedByDiscard(definition = {}) {
    const controller = new AbortController()
    const ran = []
    const execute = async (args, ctx) => {
      ctx.signal.addEventListener('abort', () => controller.abort())
      ran.push(await ctx.confirmed())
    }
    const early = { triggerFields: [], when: () => true }
    const t = gatedTurn({ pay: { early, execute, ...definition } }, { signal: controller.signal })
    t.call('a', 'pay', '{"n":1}')
    t.turn.finish('tool-calls')
    return { ...t, ran }
  }

  it.each([
    ['repaired', { input: { n: 2 } }],
    ['edited', { approved: { args: { n: 2 } } }],
  ])('does not go on with %s arguments', async (_, options) => {
    const { turn, ran, events } = stoppedByDiscard()
    expect(await turn.execute('a', options)).toMatchObject({ status: 'aborted' })
    expect(ran).toEqual([])
    expect(events.at(-1).type).toBe('tool-end')
  })

  it('leaves no call pending', async () => {
    const { turn } = stoppedByDiscard({
      needsApproval: true,
    })
    expect(await turn.execute('a')).toMatchObject({ status: 'aborted' })
  })
})
