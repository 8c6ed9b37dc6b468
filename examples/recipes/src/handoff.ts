// Triage hands off to billing, which asks an inner agent. Its progress reaches the outer stream.
import { agentAsTool, defineAgent, defineTool, runStreamed } from '@forerun/runner'
import { scriptedModel } from '@forerun/runner/testing'
import { z } from 'zod'

const scanInvoices = defineTool({
  name: 'scan_invoices',
  schema: z.object({ months: z.array(z.string()) }),
  early: { triggerFields: [] },
  async *execute(_, ctx) {
    let scanned = 0
    for await (const month of ctx.items('months')) yield { month, scanned: ++scanned }
    return { scanned }
  },
})

const auditor = defineAgent({
  name: 'auditor',
  tools: [scanInvoices],
  model: scriptedModel([
    { toolCalls: [{ toolName: 'scan_invoices', args: { months: ['May', 'June'] } }] },
    'June was charged twice.',
  ]),
})

const billing = defineAgent({
  name: 'billing',
  description: 'Handles invoices and refunds.',
  tools: [agentAsTool(auditor, { name: 'audit', description: 'Checks invoices.', early: true })],
  model: scriptedModel([
    { toolCalls: [{ toolName: 'audit', args: { input: 'Look for double charges.' } }] },
    'You were charged twice in June.',
  ]),
})

const triage = defineAgent({
  name: 'triage',
  handoffs: [billing],
  model: scriptedModel([{ toolCalls: [{ toolName: 'transfer_to_billing' }] }]),
})

console.log('All three models are scripted.')
const stream = runStreamed(triage, 'My bill looks wrong.')
for await (const event of stream) {
  if (event.type === 'handoff') console.log(`${event.from.name} hands off to ${event.to.name}`)
  if (event.type === 'tool-progress') {
    console.log(`  ${event.agent.name}, under ${String(event.parentCallId)}:`, event.data)
  }
}
const { lastAgent, output } = await stream.result
console.log(`${lastAgent}: ${output}`)
