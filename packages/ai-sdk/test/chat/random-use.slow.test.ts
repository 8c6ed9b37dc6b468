import { agentAsTool } from '@forerun/runner'
import { expect, test } from 'vitest'
import { agentOf, gate, plain, serverOf, tool } from './support.js'

const SEEDS = Number(process.env.SEEDS ?? 8)
const MESSAGES = ['Hi', 'use slow', 'use job', 'use pay', 'use job pay slow', 'use broken', 'inner']

/** A message that is typed just before an answer's first chunk arrives is put above that answer. */
const byId = (messages) =>
  messages
    .filter(({ parts, metadata }) => parts.length > 0 || metadata.status !== 'continued')
    .sort((one, other) => one.id.localeCompare(other.id))

function randomFrom(seed) {
  let state = seed * 7919
  return (count) => (state = (state * 48_271) % 2_147_483_647) % count
}

test.each(Array.from({ length: SEEDS }, (_, at) => at + 1))(
  'whatever a user does, the page ends with what a reload gives (seed %i)',
  async (seed) => {
    const random = randomFrom(seed)
    let work = gate()
    const working = (_, ctx) => (ctx.sendProgress('Busy'), work.opened)
    const pay = tool('pay', undefined, { needsApproval: true })
    const inner = agentOf([pay, tool('slow', working)], { name: 'inner' })
    const tools = [
      pay,
      tool('slow', working),
      tool('job', working, { background: true }),
      tool('broken', () => Promise.reject(new Error('No'))),
      agentAsTool(inner, { name: 'inner' }),
    ]
    const ask = {
      text: 'Asking',
      toolCalls: [{ toolName: 'inner', args: { input: 'use slow pay' } }],
    }
    const server = await serverOf(
      agentOf(tools, { script: (said) => (said === 'inner' ? ask : undefined) }),
    )
    let page = await server.open()
    const requests = []
    const has = (id) => async () =>
      (await server.thread.read()).details.some((each) => each.id === id)

    async function say() {
      const id = `m${requests.length}`
      const parts = [{ type: 'text', text: MESSAGES[random(MESSAGES.length)] }]
      requests.push(page.sendMessage({ id, parts }))
      await expect.poll(has(id), { interval: 5, timeout: 20_000 }).toBe(true)
    }
    function answer() {
      const asked = page.parts.find(({ state }) => state === 'approval-requested')
      if (asked) requests.push(page.answer(asked.toolCallId, random(2) === 0))
    }
    function endWork() {
      work.open({ done: true })
      work = gate()
    }
    async function reload() {
      page = await server.open()
      requests.push(page.rejoined)
    }
    async function stop() {
      await server.stop()
      await reload()
    }

    const actions = [say, say, say, answer, answer, endWork, endWork, reload, stop]
    await say()
    for (let step = 0; step < 12; step++) {
      await new Promise((resolve) => setTimeout(resolve, random(4) * 15))
      await actions[random(actions.length)]()
    }
    work.open({ done: true })
    await Promise.all(requests)

    expect(page.error).toBeUndefined()
    expect(page.statuses).not.toContain('running')
    expect(byId(plain(page.messages))).toEqual(byId(await server.load()))
  },
)
