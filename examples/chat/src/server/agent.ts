import { defineAgent, type Model } from '@forerun/runner'
import { checkStock, listOrders, openTicket, refund, trackParcel } from './tools.js'

export function createAgent(model: Model) {
  return defineAgent({
    name: 'support',
    instructions:
      'You are the support desk of Juniper, a shop for home goods. Use your tools, and never guess what they would say. Answer briefly, in plain text without Markdown.',
    model,
    tools: [listOrders, trackParcel, openTicket, checkStock, refund],
  })
}
