import type { Work } from '../scenarios.js'

/** Runs a tool on complete arguments, as a runtime without early start does. */
export function performWhole(work: Work, args: Record<string, unknown>): Promise<string> {
  const value = args[work.field]
  return work.perform(work.reads === 'items' ? (value as unknown[]) : [value])
}
