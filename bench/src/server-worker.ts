import { deepStrictEqual } from 'node:assert'
import { startScriptedServer } from '@forerun/scripted-server'
import { FINAL_TEXT, PACE, scenarioOf } from './scenarios.js'
import type { Served, Stage } from './server.js'
import { serve } from './workers.js'

async function start({ scenario, paced, argumentsInOnePiece }: Stage): Promise<Served> {
  const { calls, results } = scenarioOf(scenario)
  const { baseURL, requests } = await startScriptedServer({
    ...PACE,
    ...(!paced && { tokensPerSecond: Infinity }),
    argumentsInOnePiece,
    turns({ messages }) {
      requests.length = 0
      if (!messages.some(({ role }) => role === 'assistant')) return { toolCalls: calls }
      // A run that skipped work must not pass for a fast one. It gets status 400.
      const sent = messages.filter(({ role }) => role === 'tool').map(({ content }) => content)
      deepStrictEqual(sent, results)
      return { text: FINAL_TEXT }
    },
  })
  return { scenario, baseURL }
}

await serve((stages: Stage[]) => Promise.resolve(() => Promise.all(stages.map(start))))
