import { resume, run, stateFromJournal } from '@forerun/runner'
import { expect, test } from 'vitest'
import { agentOf, tool } from './support.js'

test('after a crash, a call as text is no answer, also if prepareTurn gave its tool', async () => {
  const prepareTurn = () => ({ tools: [tool('search')] })
  const check = { guardrails: { output: [() => undefined] } }
  const entries = []
  const journal = (entry) => void entries.push(entry)
  await run(agentOf(['search(q="x")', 'Done.'], [], check), 'Go', { prepareTurn, journal })

  const lostAt = entries.findIndex((entry) => JSON.stringify(entry).includes('search(q='))
  const state = stateFromJournal(entries.slice(0, lostAt + 1))
  const result = await resume(agentOf(['Done.'], [], check), state, { prepareTurn })
  expect(result.output).toBe('Done.')
})
