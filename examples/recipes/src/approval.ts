// A run that pauses for approval and exits. A second process takes it up from a file.
import { readFile, rm, writeFile } from 'node:fs/promises'
import { defineAgent, defineTool, resume, run, type RunState } from '@forerun/runner'
import { scriptedModel } from '@forerun/runner/testing'
import { z } from 'zod'

const order = z.object({ order: z.string() })

const lookUp = defineTool({
  name: 'look_up',
  schema: order,
  early: true,
  execute(args) {
    console.log(`Looking up order ${args.order}.`)
    return { total: 40 }
  },
})

const refund = defineTool({
  name: 'refund',
  schema: order.extend({ amount: z.number() }),
  needsApproval: ({ amount }) => amount > 25,
  execute({ order, amount }) {
    console.log(`Refunding ${amount} on order ${order}.`)
    return 'Refunded.'
  },
})

const model = scriptedModel(({ messages }) => {
  const last = messages.at(-1)
  if (last?.role === 'tool') return last.isError ? 'I could not refund it.' : 'It is refunded.'
  return {
    toolCalls: [
      { toolName: 'look_up', args: { order: 'A7' } },
      { toolName: 'refund', args: { order: 'A7', amount: 40 }, callId: 'refund_1' },
    ],
  }
})
const agent = defineAgent({ name: 'support', model, tools: [lookUp, refund] })

const [command, file] = process.argv.slice(2)
if (command === 'start' && file) {
  const result = await run(agent, 'Refund order A7.')
  await writeFile(file, JSON.stringify(result.state), { flag: 'wx' })
  console.log('The scripted model waits for approval of', JSON.stringify(result.pending))
} else if ((command === 'approve' || command === 'deny') && file) {
  const state = JSON.parse(await readFile(file, 'utf8')) as RunState
  // Resuming one state twice would refund twice, so it is used up first.
  await rm(file)
  const decision = command === 'approve' || { reason: 'The order is too old.' }
  const result = await resume(agent, state, { approvals: { refund_1: decision } })
  console.log(result.output)
} else {
  console.error('Usage: approval.ts start|approve|deny FILE')
  process.exitCode = 2
}
