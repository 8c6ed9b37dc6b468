// Each tool is `idempotent`, so one that a crash has cut short runs again.

import { defineToolWithContext, type ToolContext } from '@forerun/runner'
import { z } from 'zod'
import { CARD, CARRIER_STEPS, ORDERS, WAREHOUSES, type Shop } from './shop.js'

/** The user comes from the request, so the model cannot name another. */
interface Context {
  userId: string
  shop: Shop
}
const defineDeskTool = defineToolWithContext<Context>()

/** The page shows the reason of `reject`, and never the text of an error that is thrown. */
function findOrder(id: string, ctx: Pick<ToolContext<Context>, 'context' | 'reject'>) {
  return ctx.context.shop.order(id) ?? ctx.reject(`There is no order ${id}.`)
}

const orderId = z.string().describe('An id from list_orders')
const steps = z.object({ label: z.string(), done: z.number(), total: z.number() })

export const listOrders = defineDeskTool({
  name: 'list_orders',
  description: "List the customer's orders.",
  schema: z.object({}),
  idempotent: true,
  execute: (_, { context: { shop, userId } }) =>
    ORDERS.map(({ id, item, price }) => {
      return `${id}: ${item}, ${price}${shop.refundKey(userId, id) ? ', refunded' : ''}`
    }).join('\n'),
})

/** A progress bar: each `yield` reaches the page. */
export const trackParcel = defineDeskTool({
  name: 'track_parcel',
  description: 'Ask the carrier where an order is.',
  schema: z.object({ orderId }),
  progress: steps,
  idempotent: true,
  async *execute({ orderId }, ctx) {
    const { item, parcel } = findOrder(orderId, ctx)
    for (const [done, label] of CARRIER_STEPS.entries()) {
      yield { label, done, total: CARRIER_STEPS.length }
      await ctx.context.shop.askCarrier(label, ctx.signal)
    }
    return `Your ${item.toLowerCase()} ${parcel}.`
  },
})

/** A live preview: it starts once the subject is written, and reads the body as it comes. */
export const openTicket = defineDeskTool({
  name: 'open_ticket',
  description: 'Write to the support team for the customer, about what you cannot solve.',
  schema: z.object({ subject: z.string(), body: z.string() }),
  progress: z.object({ subject: z.string(), body: z.string() }),
  early: { triggerFields: ['subject'] },
  idempotent: true,
  async execute({ subject }, ctx) {
    let draft = ''
    for await (const piece of ctx.text('body')) {
      draft += piece
      await ctx.sendProgress({ subject, body: draft })
    }
    // Up to here it may be thrown away and repeated, so nothing is saved before this line.
    const { body } = await ctx.confirmed()
    const { shop, userId } = ctx.context
    return `Ticket ${shop.openTicket(ctx.idempotencyKey, userId, subject, body)} is open.`
  },
})

/** A slow job: the model goes on without it, and is told its result later. */
export const checkStock = defineDeskTool({
  name: 'check_stock',
  description: 'Ask every warehouse whether it has the item of an order. It is slow.',
  schema: z.object({ orderId }),
  progress: steps,
  background: true,
  idempotent: true,
  async *execute({ orderId }, ctx) {
    const { item } = findOrder(orderId, ctx)
    let count = 0
    for (const [done, warehouse] of WAREHOUSES.entries()) {
      yield { label: `Asking ${warehouse}`, done, total: WAREHOUSES.length }
      count += await ctx.context.shop.countStock(warehouse, item, ctx.signal)
    }
    return `${item}: ${count} in stock, across ${WAREHOUSES.length} warehouses.`
  },
})

/** It asks first. What it sends before `confirmed()` is shown beside the question. */
export const refund = defineDeskTool({
  name: 'refund',
  description: 'Refund an order in full. The page asks the customer to approve, so do not ask.',
  schema: z.object({ orderId }),
  progress: z.object({ item: z.string(), amount: z.string(), card: z.string() }),
  early: { triggerFields: ['orderId'], when: () => true },
  needsApproval: true,
  idempotent: true,
  async execute({ orderId }, ctx) {
    const { shop, userId } = ctx.context
    const { id, item, price } = findOrder(orderId, ctx)
    // After a crash, the refund that it finds may be its own.
    const paidWith = shop.refundKey(userId, id)
    if (paidWith && paidWith !== ctx.idempotencyKey) ctx.reject(`${id} is already refunded.`)
    await ctx.sendProgress({ item, amount: price, card: CARD })

    await ctx.confirmed()
    const isPaid = await shop.refund(ctx.idempotencyKey, userId, id, ctx.signal)
    if (!isPaid) ctx.reject(`${id} is already refunded.`)
    return `${price} is on its way to your ${CARD}.`
  },
})
