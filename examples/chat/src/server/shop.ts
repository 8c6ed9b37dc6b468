// A made-up shop. Put your own systems in its place.

import { setTimeout as sleep } from 'node:timers/promises'
import type Database from 'libsql'

/** Every customer has these. */
export const ORDERS = [
  { id: 'A101', item: 'Desk lamp', price: '$49.00', parcel: 'was delivered on Monday' },
  { id: 'A102', item: 'Wool blanket', price: '$89.00', parcel: 'is in Leeds, and comes tomorrow' },
  { id: 'A103', item: 'Copper kettle', price: '$64.00', parcel: 'was delivered last week' },
]
export const CARD = 'Visa ending in 4242'
export const CARRIER_STEPS = ['Finding the label', 'Asking the depot', 'Asking the driver']
export const WAREHOUSES = ['Leeds', 'Ghent', 'Lyon', 'Porto', 'Turin', 'Malmö', 'Graz', 'Cork']

/** Stands for the time that an outside service takes over `step`. */
export type Delay = (step: string, ms: number, signal: AbortSignal) => Promise<unknown>

export type Shop = ReturnType<typeof createShop>

export function createShop(
  database: Database.Database,
  delay: Delay = (_step, ms, signal) => sleep(ms, undefined, { signal }),
) {
  database.exec(`
    create table if not exists refunds (
      key text not null unique,
      user_id text not null,
      order_id text not null,
      primary key (user_id, order_id)
    );
    create table if not exists tickets (
      id integer primary key,
      key text not null unique,
      user_id text not null,
      subject text not null,
      body text not null
    )`)

  /** The key of the request that refunded this order, if any has. */
  function refundKey(userId: string, orderId: string): string | undefined {
    const row = database
      .prepare('select key from refunds where user_id = ? and order_id = ?')
      .get(userId, orderId) as { key: string } | undefined
    return row?.key
  }

  return {
    refundKey,

    order: (id: string) => ORDERS.find((each) => each.id === id.trim().toUpperCase()),

    askCarrier: (step: string, signal: AbortSignal) => delay(step, 1400, signal),

    async countStock(warehouse: string, item: string, signal: AbortSignal) {
      await delay(warehouse, 2000, signal)
      return (warehouse.length + item.length) % 3
    },

    /** Like a payment service, it pays once for a key. It gives `false` if another key has paid. */
    async refund(key: string, userId: string, orderId: string, signal: AbortSignal) {
      database
        .prepare('insert into refunds values (?, ?, ?) on conflict do nothing')
        .run(key, userId, orderId)
      if (refundKey(userId, orderId) !== key) return false
      await delay('Paying', 1500, signal)
      return true
    },

    /** Gives the ticket's number, which is the same for the same key. */
    openTicket(key: string, userId: string, subject: string, body: string): number {
      database
        .prepare('insert into tickets values (null, ?, ?, ?, ?) on conflict do nothing')
        .run(key, userId, subject, body)
      const row = database.prepare('select id from tickets where key = ?').get(key)
      return (row as { id: number }).id
    },
  }
}
