import { setImmediate } from 'node:timers/promises'
import { defineTool, startToolCall } from '@forerun/tool-context'

/** Lets everything that can happen without time passing happen. */
export const settle = () => setImmediate()

export function gate() {
  let open
  const opened = new Promise((resolve) => (open = resolve))
  return { opened, open }
}

export async function collect(iterable) {
  const all = []
  for await (const item of iterable) all.push(item)
  return all
}

/** Starts a call of a new tool, and keeps its contexts and events. */
export function begin({ execute, ...definition }, options = {}) {
  const contexts = []
  const events = []
  const tool = defineTool({
    name: 'probe',
    ...definition,
    execute(args, ctx) {
      contexts.push(ctx)
      return execute(args, ctx)
    },
  })
  const call = startToolCall(tool, {
    callId: 'call_1',
    onStart: ({ attempt, early }) => events.push(`start ${attempt}${early ? ' early' : ''}`),
    onProgress: ({ data }) => events.push(`progress ${data}`),
    onDiscard: ({ attempt, reason }) => events.push(`discard ${attempt}: ${reason}`),
    ...options,
  })
  /** Pushes each chunk and lets the tool react, then confirms. */
  const finish = async (...chunks) => {
    for (const chunk of chunks) {
      call.push(chunk)
      await settle()
    }
    await call.confirm()
    return call.result
  }
  return { call, contexts, events, finish }
}
