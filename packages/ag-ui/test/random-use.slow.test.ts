// Pages leave, reload, steer and stop at random moments of runs that mix every feature.

import { agentAsTool, defineAgent, ModelError } from '@forerun/runner'
import { scriptedModel } from '@forerun/runner/testing'
import fc from 'fast-check'
import { expect, test } from 'vitest'
import { z } from 'zod'
import { calling } from './conversation.js'
import { answers, delta, finish, start, tool, user } from './helpers.js'
import { serveThreads, text } from './threads-app.js'

const tick = () => new Promise((resolve) => setTimeout(resolve, 1))
const NAMES = ['look', 'search', 'job', 'pay', 'fail', 'clerk', 'later']

const turns = fc.record({
  thinks: fc.boolean(),
  speaks: fc.boolean(),
  calls: fc.array(fc.constantFrom(...NAMES), { maxLength: 3 }),
  breaks: fc.constantFrom(false, false, false, true),
})
const visits = fc.record({
  leavesAfter: fc.integer({ min: 1, max: 40 }),
  then: fc.constantFrom('stay', 'reload', 'steer', 'stop'),
  approved: fc.boolean(),
})

function toolsFor(paid) {
  async function work({ limit }, ctx) {
    await ctx.sendProgress(limit ?? 'begun')
    await tick()
    await ctx.confirmed()
    if (ctx.toolName === 'pay') paid.push(ctx.idempotencyKey)
    return 'ok'
  }
  const schema = z.object({ input: z.string(), limit: z.number().optional() })
  const early = { triggerFields: ['input'], when: () => true }
  const pay = tool('pay', work, { schema, early, needsApproval: true })
  const look = tool('look', work)
  const script = ({ messages }) =>
    messages.length > 3
      ? 'Settled.'
      : {
          text: 'Let me see.',
          ...calling(messages.length > 1 ? 'pay' : 'look', 'c', { input: 'x' }),
        }
  const inner = defineAgent({ name: 'clerk', model: scriptedModel(script), tools: [look, pay] })
  return [
    look,
    pay,
    tool('search', work, { schema, early }),
    tool('job', work, { background: true }),
    tool('fail', () => Promise.reject(new Error('private'))),
    agentAsTool(inner, { name: 'clerk' }),
    agentAsTool(inner, { name: 'later', background: true }),
  ]
}

function stepsOf({ thinks, speaks, calls, breaks }) {
  const cut = new ModelError('model_stream_cut', 'cut', { retryable: true, retryAfterMs: 0 })
  return [
    ...(thinks ? [{ type: 'reasoning-delta', delta: 'Hm' }, tick] : []),
    ...(speaks ? [text('One'), tick, text(' two')] : []),
    ...calls.flatMap((name, at) => [
      start(`c${at}`, name),
      delta(`c${at}`, '{"input":"x"'),
      tick,
      // This discards the early attempt of a search.
      delta(`c${at}`, name === 'search' ? ',"limit":1}' : '}'),
    ]),
    breaks ? cut : finish(calls.length > 0 ? 'tool-calls' : 'stop'),
  ]
}

const isOuter = (line) => !line.startsWith('>')

/** What the pages were sent in all, to show that the cases reach what they are meant to. */
const seen = new Set()

async function use(plan, steps, isChecked) {
  const [paid, left] = [[], [...plan]]
  const script = () => (left.length > 0 ? stepsOf(left.shift()) : 'Done')
  const definition = { guardrails: { output: isChecked ? [tick] : [] } }
  const app = await serveThreads(script, toolsFor(paid), { definition, maxTurns: 50 })
  let { page } = app
  const go = (approved, subscriber) =>
    page.client.runAgent(
      { resume: answers(page.client.pendingInterrupts, { approved }) },
      subscriber,
    )

  page.client.addMessage(user('Hi'))
  for (const { leavesAfter, then, approved } of steps) {
    let count = 0
    await go(approved, {
      onEvent: () => void (++count === leavesAfter && page.client.detachActiveRun()),
    })
    if (then === 'reload') page = app.open()
    if (then === 'steer') page.client.addMessage(user('Wait'))
    if (then === 'stop') await app.stop()
  }
  do await go(true)
  while (page.client.pendingInterrupts.length > 0)

  const fresh = app.open()
  await fresh.join()
  const { messages } = page.client
  const made = messages.flatMap(({ toolCalls = [] }) => toolCalls.map(({ id }) => id))
  const ended = messages.filter(({ role }) => role === 'tool').map((each) => each.toolCallId)
  const said = (lines) => lines.filter((line) => isOuter(line) && /^(user|assistant)/.test(line))
  expect(said(page.lines())).toEqual(said(fresh.lines()))
  expect(
    page
      .lines()
      .filter(isOuter)
      .filter((line) => !line.includes('('))
      .sort(),
  ).toEqual(
    fresh
      .lines()
      .filter((line) => !line.includes('('))
      .sort(),
  )
  expect(ended.toSorted()).toEqual(made.toSorted())
  expect(page.activities().filter(({ status }) => /running|waiting/.test(status))).toEqual([])
  expect(new Set(paid).size).toBe(paid.length)
  expect(JSON.stringify(page.events)).not.toContain('private')
  for (const { type, outcome } of page.events) seen.add(outcome?.type ?? type)
  await app.threads.close()
}

test('in the end, a page shows what a reload would, and every call has ended', async () => {
  const property = fc.asyncProperty(
    fc.array(turns, { minLength: 1, maxLength: 4 }),
    fc.array(visits, { maxLength: 4 }),
    fc.boolean(),
    use,
  )
  await fc.assert(property, { seed: 1, numRuns: 25, endOnFailure: true })
  expect([...seen]).toEqual(
    expect.arrayContaining(['SUBAGENT_STARTED', 'MESSAGES_SNAPSHOT', 'interrupt']),
  )
})
