import { z } from 'zod'

const fields = {
  q: z.string().min(1),
  n: z.number().optional(),
  d: z.number().default(7),
  t: z
    .string()
    .transform((text) => text.toUpperCase())
    .optional(),
  body: z.string().optional(),
  list: z.array(z.number().refine((n) => n >= 0)).optional(),
  box: z.object({ x: z.number(), y: z.number() }).optional(),
}
const number = { type: 'number' }

/** Gives the default of a `drifting` schema. The world that is playing sets it. */
export const drift = { next: () => 0 }

const stamp = z.string().default(() => `stamp${String(drift.next()).padStart(5, '0')}`)

/** Takes the drifting default out of a result, so that the seed alone says what that holds. */
export function withoutStamps<T>(value: T): T {
  return JSON.parse(JSON.stringify(value).replace(/stamp\d+/g, 'stamp')) as T
}

/**
 * The same arguments, through each kind of validator. `cross` adds a check across two fields, and
 * `drifting` a default that changes, as a price or an id does.
 */
export const SCHEMAS = {
  zod: z.object(fields),
  async: z.object({ ...fields, q: fields.q.refine(() => Promise.resolve(true)) }),
  cross: z.object(fields).refine(({ n = 0, d }) => n <= 20 * d, { path: ['n'] }),
  drifting: z.object({ ...fields, stamp }),
  json: {
    type: 'object',
    required: ['q'],
    properties: {
      q: { type: 'string', minLength: 1 },
      n: number,
      d: { type: 'number', default: 7 },
      t: { type: 'string' },
      body: { type: 'string' },
      list: { type: 'array', items: { type: 'number', minimum: 0 } },
      box: { type: 'object', properties: { x: number, y: number }, required: ['x', 'y'] },
    },
  },
}
