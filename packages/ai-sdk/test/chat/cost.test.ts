import { defineTool } from '@forerun/runner'
import { expect, onTestFinished, test, vi } from 'vitest'
import { z } from 'zod'
import { agentOf, finish, handlerOf, text, tool } from './support.js'

const sleep = (ms) => new Promise((resolve) => setTimeout(resolve, ms))

/** All that one message's response holds, on a fake clock. */
async function responseOf(agent, settings) {
  vi.useFakeTimers()
  onTestFinished(() => void vi.useRealTimers())
  const { handler } = handlerOf(agent, settings)
  const messages = [{ id: 'm', role: 'user', parts: [{ type: 'text', text: 'Go' }] }]
  const request = new Request('http://localhost/api/chat', {
    method: 'POST',
    headers: { 'x-user': 'ann', 'content-type': 'application/json' },
    body: JSON.stringify({ id: 'c1', messages }),
  })
  let body
  void handler(request).then(async (response) => (body = await response.text()))
  while (body === undefined) await vi.advanceTimersByTimeAsync(100)
  return body
}

test.each([
  [20_000, 1000],
  [200_000, 200],
])('a growing preview of %i bytes in 15 s costs under 2 MB', async (size, pieces) => {
  const write = defineTool({
    name: 'write',
    schema: z.object({ path: z.string(), content: z.string() }),
    early: { triggerFields: ['path'] },
    async execute(_, ctx) {
      let preview = ''
      for await (const piece of ctx.text('content')) ctx.sendProgress((preview += piece))
      return 'Written'
    },
  })
  const args = (delta) => ({ type: 'tool-call-delta', callId: 'w', delta })
  const turn = [
    { type: 'tool-call-start', callId: 'w', toolName: 'write' },
    args('{"path":"a.txt","content":"'),
    ...Array.from({ length: pieces }, () => [
      () => sleep(15_000 / pieces),
      args('x'.repeat(size / pieces)),
    ]).flat(),
    args('"}'),
    finish('tool-calls'),
  ]
  const script = (content) => (content === 'Go' ? turn : undefined)
  const body = await responseOf(agentOf([write], { script }))

  expect(body).toContain('"output":"Written"')
  expect(body.match(/"data":"x/g).length).toBeGreaterThan(10)
  expect(body.length).toBeLessThan(2_000_000)
})

test('ten times the turns cost ten times the bytes', async () => {
  async function bytesOf(turns) {
    const step = tool('step', async (_, ctx) => (ctx.sendProgress('Busy'), await sleep(50), 'Ok'))
    const script = (_, { messages }) => [
      text('Next'),
      () => sleep(50),
      ...(messages.length > turns * 2
        ? [finish()]
        : [
            { type: 'tool-call-start', callId: 's', toolName: 'step' },
            () => sleep(50),
            { type: 'tool-call-delta', callId: 's', delta: '{}' },
            finish('tool-calls'),
          ]),
    ]
    const body = await responseOf(agentOf([step], { script }), { maxTurns: 100 })
    expect(body.match(/tool-output-available/g)).toHaveLength(turns)
    return body.length
  }
  expect(await bytesOf(50)).toBeLessThan(11 * (await bytesOf(5)))
})
