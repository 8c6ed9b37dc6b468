import type { Named } from './events.js'

const NAMED = ['agent', 'tool', 'from', 'to']
/** How Node's `console.log` asks an object to show itself. */
const INSPECT = Symbol.for('nodejs.util.inspect.custom')

/**
 * Makes an event safe to forward, and gives it back. Its JSON only names the agent and the tool,
 * and leaves out the context. That holds for a copy such as `{ ...event }` too.
 */
export function withSafeJson<Event extends object>(event: Event): Event {
  Object.defineProperty(event, 'context', { enumerable: false })
  // These are enumerable, so that a copy takes them along.
  return Object.assign(event, { toJSON: safeForm, [INSPECT]: safeForm })
}

function safeForm(this: Record<string | symbol, unknown>): object {
  const { toJSON, [INSPECT]: inspect, ...rest } = this
  for (const key of NAMED) {
    const name = (rest[key] as Partial<Named> | null | undefined)?.name
    if (name !== undefined) rest[key] = { name }
  }
  return rest
}
