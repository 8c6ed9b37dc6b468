import { afterEach, describe, expect, it, vi } from 'vitest'
import { backgroundBoundMs, expectedSavingMs, turnMs } from '../src/traces/calculate.js'
import { PLAYS } from '../src/traces/features.js'
import { benchmarkTraces } from '../src/traces/index.js'
import { play } from '../src/traces/play.js'
import { toSource } from '../src/traces/timeline.js'

const call = (kind, toolMs, more = {}) => ({
  kind,
  sequential: 'wxt'.includes(kind),
  toolMs,
  triggerAt: 400,
  endAt: 1000,
  ...more,
})
const turn = (...calls) => ({ modelMs: 1000, calls })
const played = (turns, name) => play({ runs: [turns], shortTurnMs: 300 }, PLAYS[name])

afterEach(() => vi.unstubAllEnvs())

describe('a trace, played through the runner', () => {
  it.each([
    ['a read', [call('r', 500)], 1500, 1000],
    ['a read that outlasts the turn', [call('r', 900)], 1900, 1300],
    ['a read behind a write', [call('w', 100), call('r', 50, { triggerAt: 1000 })], 1150, 1050],
    ['a read behind a command', [call('x', 100), call('r', 50, { triggerAt: 1000 })], 1150, 1150],
  ])('takes the calculated time for %s', async (_, calls, plain, early) => {
    const one = turn(...calls)
    expect([turnMs(one), turnMs(one, 'rRw')]).toEqual([plain, early])
    expect((await played([one], 'none')).ms).toBe(plain)
    expect((await played([one], 'early')).ms).toBe(early)
  })

  it('starts a read-only command early only with `when`', async () => {
    expect((await played([turn(call('s', 500))], 'early')).ms).toBe(1500)
    expect((await played([turn(call('s', 500))], 'when')).ms).toBe(1000)
  })

  it('cuts a doomed call, unless that would drop a later one', async () => {
    const doomed = call('w', 10, { doomedAt: 600 })
    expect((await played([turn(doomed)], 'reject')).ms).toBe(600)
    const later = call('r', 0, { triggerAt: 1000 })
    expect((await played([turn(doomed, later)], 'reject')).ms).toBe(1000)
  })

  it.each([
    ['a long check', [call('t', 5000)], 1000, [1, 0]],
    ['a short check', [call('t', 700)], 400, [1, 0]],
    ['a quick write', [call('w', 200)], 0, [0, 0]],
    ['a check that fails', [call('t', 5000, { fails: true })], 0, [0, 1]],
    [
      'a check behind a failed write',
      [call('w', 600, { fails: true }), call('t', 500)],
      500,
      [1, 0],
    ],
    ['a check before a command', [call('t', 5000), call('x', 100)], 0, [0, 0]],
  ])('saves the calculated time with a guess for %s', async (_, calls, saving, guesses) => {
    const turns = [turn(...calls), turn(call('r', 50)), turn()]
    const { ms, rightGuesses, wrongGuesses } = await played(turns, 'expect')
    expect(expectedSavingMs(turns)).toBe(saving)
    expect((await played(turns, 'none')).ms - ms).toBe(saving)
    expect([rightGuesses, wrongGuesses]).toEqual(guesses)
  })

  it('reaches the bound if the model can go on', async () => {
    const turns = [turn(call('t', 5000)), turn(call('r', 0)), turn()]
    expect(backgroundBoundMs(turns)).toBe(1000)
    expect(await played(turns, 'none')).toMatchObject({ ms: 8000, turns: 3 })
    expect(await played(turns, 'goesOn')).toMatchObject({ ms: 7000, turns: 3 })
  })

  it('pays for a second answer, which the bound leaves out', async () => {
    const turns = [turn(call('t', 5000)), turn()]
    expect(await played(turns, 'goesOnFree')).toMatchObject({ ms: 6000, turns: 3 })
    expect(await played(turns, 'goesOn')).toMatchObject({ ms: 6300, turns: 3 })
  })

  it('pays for the part of a waiting turn that outlasts the tool', async () => {
    const turns = [turn(call('t', 2100)), turn()]
    expect(await played(turns, 'none')).toMatchObject({ ms: 4100, turns: 2 })
    expect(await played(turns, 'waitsLate')).toMatchObject({ ms: 4300, turns: 3 })
  })
})

it('puts recorded turns on a timeline at their own pace', () => {
  // 1 s for a turn and 2 ms for a character. The call has 100 characters, and 60 of framing.
  const calls = [{ k: 'r', f: [['path', 91]], dur: 7, trig: 40 }]
  const recorded = Array.from({ length: 20 }, (_, at) => ({
    src: 'one',
    s: at < 15 ? 0 : 1,
    model: 1000 + 2 * (160 + 100 * at),
    text: 100 * at,
    think: 0,
    calls,
    ...(at === 5 && { fresh: 1 }),
  }))
  const { runs, shortTurnMs } = toSource(new Map([['one', recorded]]), 'one')
  expect(runs.map((run) => run.length)).toEqual([5, 10, 5])
  expect(shortTurnMs).toBe(1120)
  expect(runs[0][0]).toEqual({
    modelMs: 1320,
    calls: [{ kind: 'r', sequential: false, toolMs: 7, triggerAt: 1200, endAt: 1320 }],
  })
})

it('is skipped without the data, and names a file that is missing', async () => {
  vi.stubEnv('FORERUN_CONFORMANCE_DIR', '')
  expect((await benchmarkTraces()).skipped).toContain('FORERUN_CONFORMANCE_DIR')
  vi.stubEnv('FORERUN_CONFORMANCE_DIR', import.meta.dirname)
  await expect(benchmarkTraces()).rejects.toThrow('turns.jsonl.gz')
})
