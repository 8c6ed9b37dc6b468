// The agents whose runs are stored in the fixtures. Changing their names or scripts breaks those.

import { z } from 'zod'
import { agentAsTool, wrapTool } from '@forerun/runner'
import { agentOf, byTurn, calls, callWith, tool } from './support.js'

const counted = (...turns) => {
  const usage = { inputTokens: 10, outputTokens: 1 }
  return byTurn(...turns.map((turn) => ({ ...(turn.toolCalls ? turn : { text: turn }), usage })))
}
const noting = (effects, name, options) =>
  tool(name, (args) => (effects.push(`${name} ${JSON.stringify(args)}`), `${name} done`), options)

/** A handoff, an inner agent that pauses, two approvals in a row, and a repaired answer. */
export function office(effects = []) {
  const clerk = agentOf(
    counted(calls('note'), callWith('file', { q: 'A7' }), 'Filed.'),
    [noting(effects, 'note'), noting(effects, 'file', { needsApproval: true })],
    { name: 'clerk' },
  )
  const asking = { needsApproval: true, sequential: true }
  const billing = agentOf(
    counted('', callWith('ask', { input: 'x' }), calls('pay', 'mail'), '{"n":"x"}', '{"n":1}'),
    [
      agentAsTool(clerk, { name: 'ask', pause: true }),
      noting(effects, 'pay', asking),
      noting(effects, 'mail', asking),
    ],
    { name: 'billing', output: z.object({ n: z.number() }), repairOutput: true },
  )
  return agentOf(counted(calls('transfer_to_billing')), [], { handoffs: [billing] })
}

/** A reminder, withheld prose, and two inner runs that pause in the background with a default. */
export function agency(effects = [], currency = 'EUR') {
  const schema = z.object({ currency: z.string().default(currency) })
  const pay = noting(effects, 'pay', { schema, needsApproval: true })
  const clerk = agentOf(counted(calls('pay'), 'Paid.'), [pay], { name: 'clerk' })
  const ask = wrapTool(agentAsTool(clerk, { name: 'ask', background: true }), (args, ctx, next) =>
    new Promise((resolve) => setTimeout(resolve, 20)).then(() =>
      Promise.all(['a', 'b'].map((input) => next({ input }))),
    ),
  )
  const noSecret = ({ input, output }) =>
    (input ?? output).includes('secret') ? { reason: 'A secret.' } : undefined
  const turn = { text: 'A secret plan.', ...callWith('ask', { input: 'x' }) }
  return agentOf(counted('', turn, 'Soon.', 'Done.'), [ask], {
    guardrails: { input: [noSecret], output: [noSecret] },
  })
}
