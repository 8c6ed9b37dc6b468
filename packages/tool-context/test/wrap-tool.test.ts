import { describe, expect, test } from 'vitest'
import { z } from 'zod'
import { callTool, defineTool, startToolCall, wrapTool } from '@forerun/tool-context'
import { collect, settle } from './support.js'

const schema = z.object({
  amount: z.number(),
  note: z.string(),
  to: z.array(z.string()),
  token: z.string().optional(),
})
const WRITTEN = { amount: 5000, note: 'secret', to: ['a', 'b'], token: 't' }
const CAPPED = { amount: 100, note: '***', to: ['a'] }

/** Gives its arguments as it finds them by each route. */
const reader = (early) =>
  defineTool({
    name: 'pay',
    schema,
    early,
    async execute(args, ctx) {
      const streamed = {
        amount: await ctx.field('amount'),
        note: (await collect(ctx.text('note'))).join(''),
        to: await collect(ctx.items('to')),
        token: await ctx.field('token'),
      }
      return [streamed, await ctx.confirmed(), { ...args }]
    },
  })

async function stream(tool) {
  const call = startToolCall(tool, { callId: 'c' })
  for (const piece of JSON.stringify(WRITTEN).match(/.{1,6}/g)) {
    call.push(piece)
    await settle()
  }
  await call.confirm()
  return call.result
}

const inPlace = (args, _, next) => {
  args.amount = Math.min(args.amount, 100)
  args.note = '***'
  args.to?.splice(1)
  delete args.token
  return next()
}
const replaced = ({ token, ...args }, _, next) => next({ ...args, ...CAPPED })
const untouched = (args, _, next) => next()

describe.each([
  ['waits', false],
  ['starts early', { triggerFields: ['amount'] }],
])('a tool that %s', (_, early) => {
  test.each([
    ['changes them in place', [inPlace]],
    ['gives others', [replaced]],
    ['changes them inside one that gave others', [inPlace, (args, _, next) => next({ ...args })]],
    ['changes them outside another', [untouched, inPlace]],
    ['gives others outside another', [untouched, replaced]],
  ])('gets by every route the arguments of a wrapper that %s', async (_, wrappers) => {
    const tool = wrappers.reduce((inner, wrapper) => wrapTool(inner, wrapper), reader(early))
    expect(await stream(tool)).toEqual([CAPPED, CAPPED, CAPPED])
  })
})

test('a wrapper that changes one field leaves the tool its one early attempt', async () => {
  const attempts = []
  const capped = wrapTool(reader({ triggerFields: ['amount'] }), (args, ctx, next) => {
    attempts.push(ctx.attempt)
    args.amount = Math.min(args.amount, 100)
    return next()
  })
  expect([(await stream(capped))[1], attempts]).toEqual([{ ...WRITTEN, amount: 100 }, [1]])
})

describe('the idempotency key', () => {
  const keysUnder = async (wrapper, spoil = () => undefined) => {
    const keys = []
    const execute = (args, ctx) => (keys.push(ctx.idempotencyKey), spoil(args))
    const tool = wrapTool(defineTool({ name: 'pay', schema, execute }), wrapper)
    await callTool(tool, WRITTEN, { idempotencyKey: 'k' })
    return keys
  }

  test('differs for other arguments, and stays for a retry', async () => {
    const split = async (args, _, next) => {
      for (const amount of [1, 2, 1]) await next({ ...args, amount })
    }
    const splitInPlace = async (args, _, next) => {
      for (const amount of [1, 2, 1]) await (Object.assign(args, { amount }), next())
    }
    expect(await keysUnder(split)).toEqual(['k', 'k#2', 'k'])
    expect(await keysUnder(splitInPlace)).toEqual(['k', 'k#2', 'k'])
  })

  test('stays for a retry of a tool that changes its own arguments', async () => {
    const retry = (args, _, next) => next().then(() => next())
    expect(await keysUnder(retry, (args) => args.to.reverse())).toEqual(['k', 'k'])
  })
})
