import { afterAll, beforeAll, expect, test, vi } from 'vitest'
import { brokenPromises } from './promises.js'
import { makeScenario } from './scenario.js'
import { simulate } from './world.js'

const first = Number(process.env.FORERUN_FIRST_SEED ?? 0)
const count = Number(process.env.FORERUN_SEEDS ?? 3000)

beforeAll(() => {
  vi.useFakeTimers({ toFake: ['setTimeout', 'clearTimeout', 'Date', 'performance'] })
})
afterAll(() => {
  vi.useRealTimers()
})

test(`the seven promises hold on ${count} seeds`, { timeout: 0 }, async () => {
  const seen = new Set()
  for (let seed = first; seed < first + count; seed++) {
    const scenario = makeScenario(seed)
    const waiting = await simulate(scenario, false)
    const early = await simulate(scenario, true)
    const broken = [...brokenPromises(waiting), ...brokenPromises(early, waiting)]
    if (broken.length > 0) {
      expect.fail(`FORERUN_FIRST_SEED=${seed} FORERUN_SEEDS=1 breaks:\n${broken.join('\n')}`)
    }
    for (const { status } of early.results) seen.add(status)
    for (const { name, status, attempt, error, parentCallId } of early.events.run) {
      for (const fact of [name, status, error?.code, `attempt ${attempt}`]) seen.add(fact)
      if (parentCallId) seen.add(`inner ${name}`)
    }
  }
  if (count < 1000) return
  // A generator that stopped reaching these would pass the checks above with nothing to check.
  const reached = ['completed', 'refused', 'paused', 'denied', 'aborted', 'attempt 2', 'onHandoff']
  reached.push('tool_timeout', 'tool_failed', 'unknown_tool', 'invalid_json', 'arguments_cut')
  reached.push('invalid_arguments', 'model_stream_idle', 'model_stream_failed')
  reached.push('inner onToolProgress', 'inner onAgentError')
  expect(reached.filter((fact) => !seen.has(fact))).toEqual([])
})
