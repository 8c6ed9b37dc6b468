// What a page gets, and what comes back from it. These run on both majors of the SDK.

import { readFileSync } from 'node:fs'
import { withForerun } from '@forerun/ai-sdk'
import { defineTool } from '@forerun/tool-context'
import {
  convertToModelMessages,
  createUIMessageStream,
  readUIMessageStream,
  streamText,
  ToolLoopAgent,
} from 'ai'
import { describe, expect, it } from 'vitest'
import { z } from 'zod'
import { begin } from './bridge-support.js'
import { manualServer, searchTool, until } from './helpers.js'

const write = defineTool({
  name: 'write',
  schema: z.object({ content: z.string() }),
  early: { triggerFields: [] },
  async execute(_, ctx) {
    let text = ''
    for await (const piece of ctx.text('content')) await ctx.sendProgress((text += piece))
    await ctx.confirmed()
    return 'Written.'
  },
})

function writeFile(turn) {
  turn.call('write', '{"content":"')
  for (let piece = 0; piece < 500; piece++) turn.args('x'.repeat(40))
  turn.args('"}').finish()
}

describe('with a writer', () => {
  async function page(tool, launch = streamText) {
    const server = await manualServer()
    const chunks = []
    const stream = createUIMessageStream({
      async execute({ writer }) {
        const options = withForerun({ model: server.model }, { tools: [tool], writer })
        writer.merge((await launch({ ...options, prompt: 'go' })).toUIMessageStream())
      },
    }).pipeThrough(
      new TransformStream({
        transform(chunk, out) {
          chunks.push(structuredClone(chunk))
          out.enqueue(chunk)
        },
      }),
    )
    let message
    const ended = (async () => {
      for await (message of readUIMessageStream({ stream }));
    })()
    const part = (type) => message?.parts.find((each) => each.type === type)
    return { turn: await server.next(), chunks, ended, part }
  }

  it.each([
    ['streamText', streamText],
    [
      'a ToolLoopAgent',
      ({ prompt, ...settings }) => new ToolLoopAgent(settings).stream({ prompt }),
    ],
  ])('%s shows progress while the arguments stream', async (_, launch) => {
    const { turn, part } = await page(write, launch)
    turn.call('write', '{"content":"Hel')
    await until(() => part('data-progress') && part('dynamic-tool'))
    expect(part('dynamic-tool').state).toBe('input-streaming')
    const data = { toolName: 'write', data: 'Hel' }
    expect(part('data-progress')).toEqual({ type: 'data-progress', id: 'call_0', data })
    turn.args('lo"}').finish()
    await until(() => part('dynamic-tool').output === 'Written.')
    expect(part('data-progress').data.data).toBe('Hello')
  })

  it('a growing preview is sent a few times, and its last update arrives', async () => {
    const { turn, part, chunks, ended } = await page(write)
    writeFile(turn)
    await ended
    expect(JSON.stringify(chunks).length).toBeLessThan(2_000_000)
    expect(part('data-progress').data.data).toHaveLength(20_000)
  })

  it('the progress of an attempt that is thrown away is cleared', async () => {
    const { turn, part, ended } = await page(write)
    turn.call('write', '{"content":"Hel')
    await until(() => part('data-progress'))
    turn.finish('length')
    await ended
    expect(part('data-progress').data).toEqual({ toolName: 'write' })
  })

  it('a staged diff stays beside its question', async () => {
    const { tool } = searchTool({
      needsApproval: true,
      early: { triggerFields: ['query'], when: () => true },
      async execute(_, ctx) {
        await new Promise((resolve) => setTimeout(resolve, 20))
        await ctx.sendProgress('the diff')
        await ctx.confirmed()
      },
    })
    const { turn, part, ended } = await page(tool)
    turn.call('search', '{"query":"a"}').finish()
    await ended
    expect(part('dynamic-tool').state).toBe('approval-requested')
    expect(part('data-progress').data.data).toBe('the diff')
  })
})

it('without a writer, only the latest of the early updates is sent', async () => {
  const run = await begin([write])
  writeFile(run.turn)
  await run.server.done()
  await run.ended
  const updates = run.parts.filter(({ output }) => output?.type === 'tool-progress')
  expect(updates.length).toBeLessThan(4)
  expect(updates.at(-1).output.data).toHaveLength(20_000)
})

describe('a chat that comes back', () => {
  const deploy = defineTool({
    name: 'deploy',
    schema: z.object({}),
    execute: () => ({ url: 'a.example', token: 'secret' }),
    toModelOutput: ({ url }) => `Live at ${url}.`,
  })
  const user = (text) => ({ id: text, role: 'user', parts: [{ type: 'text', text }] })

  async function told(messages) {
    const server = await manualServer()
    const before = JSON.stringify(messages)
    const options = withForerun({ model: server.model, messages }, { tools: [deploy] })
    void streamText(options).consumeStream()
    const results = await server.done()
    expect(JSON.stringify(messages)).toBe(before)
    return results
  }

  it('from an earlier release opens, without its progress or what toModelOutput hides', async () => {
    const chat = JSON.parse(
      readFileSync(new URL('fixtures/ui-chat-v1.json', import.meta.url), 'utf8'),
    )
    expect(await told(await convertToModelMessages(chat))).toEqual([
      'Live at a.example.',
      expect.stringMatching(/The call was stopped before it finished, and may have had an effect/),
    ])
  })

  it.each([
    ['running', { state: 'input-available' }, ['may have had an effect']],
    [
      'approved',
      { state: 'approval-responded', approval: { id: 'p', approved: true } },
      ['may have had an effect'],
    ],
    ['still being written', { state: 'input-streaming' }, []],
  ])('goes on after a call that was %s', async (_, state, expected) => {
    const call = { type: 'dynamic-tool', toolName: 'deploy', toolCallId: 'c', input: {}, ...state }
    const parts = [{ type: 'text', text: 'On it.' }, call]
    const chat = [user('Deploy.'), { id: 'a', role: 'assistant', parts }, user('Well?')]
    expect(await told(await convertToModelMessages(chat))).toEqual(
      expected.map((text) => expect.stringContaining(text)),
    )
  })

  it('tells the model that a call which nobody approved did not run', async () => {
    const call = { type: 'tool-call', toolName: 'deploy', toolCallId: 'c', input: {} }
    const request = { type: 'tool-approval-request', approvalId: 'p', toolCallId: 'c' }
    const messages = [
      { role: 'user', content: 'Deploy.' },
      { role: 'assistant', content: [call, request] },
      { role: 'user', content: 'Never mind.' },
    ]
    expect(await told(messages)).toEqual([
      expect.stringContaining('did not run: it was not approved'),
    ])
  })
})
