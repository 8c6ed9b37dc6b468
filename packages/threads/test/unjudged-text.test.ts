import { expect, test } from 'vitest'
import { z } from 'zod'
import { agentOf, processOn, say, stores, tool, watching } from './support.js'

test.each(stores)(
  'on %s, reasoning that no check could judge reaches only the model',
  async (_, newStore) => {
    const script = (said) =>
      said === 'Go'
        ? { reasoning: 'A secret.', toolCalls: [{ toolName: 'look' }] }
        : { reasoning: 'Another secret.', text: '{"n":1}' }
    const checked = {
      output: z.object({ n: z.number() }),
      guardrails: { output: [() => undefined] },
    }
    const agent = agentOf([tool('look')], { script, ...checked })
    const { thread } = processOn(await newStore(), agent)
    const { until, events } = watching(thread)
    await until('snapshot')
    const [state] = await Promise.all([say(thread, 'Go'), until('idle')])
    expect(state.lastRun).toEqual({ status: 'completed', output: { n: 1 } })
    expect(JSON.stringify([state, events])).not.toContain('secret')
    expect(agent.model.requests[1].messages[1].reasoning).toBe('A secret.')
  },
)
