// The agent whose run is stored in fixtures/version-1-mishaps.json.

import { defineAgent, defineTool } from '@forerun/runner'
import { never } from './helpers.js'

const tool = (name, execute, options) =>
  defineTool({ name, schema: { type: 'object' }, execute, ...options })

/** Its calls time out, keep failing, are denied, rejected and cancelled, and its answer is repaired. */
export function unluckyAgent(model) {
  return defineAgent({
    name: 'unlucky',
    model,
    tools: [
      tool('hang', (_, ctx) => (ctx.resultSoFar(() => 'Half.'), never()), { timeoutMs: 5 }),
      tool('fail', () => Promise.reject(new Error('down'))),
      tool('pay', () => 'paid', { needsApproval: true }),
      tool('edit', (_, ctx) => ctx.reject('No such text.'), { early: { triggerFields: ['a'] } }),
      tool('build', never, { background: true }),
    ],
    output: { type: 'object', properties: { n: { type: 'number' } } },
    repairOutput: true,
  })
}
