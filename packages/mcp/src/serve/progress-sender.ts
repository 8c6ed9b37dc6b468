import type { ServerContext } from '@modelcontextprotocol/client'
import type { McpProgress } from '../progress.js'

/** Too small to show on a bar. */
const NUDGE = 1e-6

/** Gives a function that sends a tool's progress to the client, if the client asked for it. */
export function progressSender({ mcpReq }: ServerContext): (data: unknown) => Promise<void> {
  const progressToken = mcpReq._meta?.progressToken
  let last: McpProgress | undefined
  let isCounting = true

  /** The protocol wants a number that rises each time. If the tool gives none, updates are counted. */
  function toUpdate(data: unknown): McpProgress {
    const { progress, total, message } = Object(data) as Record<string, unknown>
    const own = typeof data === 'number' ? data : progress
    const text = typeof message === 'string' ? message : isNumber(own) ? undefined : toText(data)
    if (isNumber(own)) isCounting = false
    const wanted = isNumber(own) ? own : (last?.progress ?? 0) + (isCounting ? 1 : 0)
    const whole = isNumber(total) && isNumber(own) ? total : last?.total
    return {
      progress: last && wanted <= last.progress ? last.progress + NUDGE : wanted,
      ...(whole !== undefined && { total: whole }),
      ...(text !== undefined && { message: text }),
    }
  }

  return async (data) => {
    if (progressToken === undefined || mcpReq.signal.aborted) return
    last = toUpdate(data)
    await mcpReq.notify({ method: 'notifications/progress', params: { progressToken, ...last } })
  }
}

function isNumber(value: unknown): value is number {
  return Number.isFinite(value)
}

function toText(data: unknown): string | undefined {
  return typeof data === 'string' ? data : JSON.stringify(data)
}
