import type { Decisions } from '../approval/approval.js'

/** What stands before the ids of an inner run's calls. A wrapper may start several runs in one call. */
export function innerIdPrefix(outerId: string, index: number): string {
  return index === 0 ? `${outerId}/` : `${outerId}#${index + 1}/`
}

/** The decisions that are meant for one inner run, by that run's own ids. */
export function decisionsUnder(prefix: string, decisions: Decisions): Decisions {
  const inner = [...decisions].filter(([callId]) => callId.startsWith(prefix))
  return new Map(inner.map(([callId, decision]) => [callId.slice(prefix.length), decision]))
}
