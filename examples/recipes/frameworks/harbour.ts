// The tools that both recipes use, and the calls that their scripted models make.
import { setTimeout as sleep } from 'node:timers/promises'
import { defineToolWithContext } from '@forerun/tool-context'
import { z } from 'zod'

const defineTool = defineToolWithContext<{ user: string }>()
const isPort = async (name: string) => name === 'Oslo'
let freeBerths = 2

const tides = defineTool({
  name: 'tides',
  description: 'Looks up high tide.',
  schema: z.object({ port: z.string().trim().refine(isPort, 'No such port') }),
  async *execute({ port }) {
    for (const page of [1, 2]) yield { page }
    return { port, high: '14:05' }
  },
  toModelOutput: ({ port, high }) => `High tide in ${port} is at ${high}.`,
})

const book = defineTool({
  name: 'book',
  description: 'Books a berth.',
  schema: z.object({ nights: z.number() }),
  sequential: true,
  needsApproval: ({ nights }) => nights > 7,
  async execute(_, { context }) {
    const berth = freeBerths
    await sleep(10)
    freeBerths = berth - 1
    return `Berth ${berth} is booked for ${context.user}.`
  },
})

export const tools = [tides, book]

export const scriptedCalls = [
  { name: 'tides', args: { port: ' Oslo ' } },
  { name: 'tides', args: { port: 'Atlantis' } },
  { name: 'book', args: { nights: 1 } },
  { name: 'book', args: { nights: 2 } },
  { name: 'book', args: { nights: 30 } },
].map((call, index) => ({ ...call, id: `call_${index + 1}` }))
