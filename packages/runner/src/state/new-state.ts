import type { Message } from '@forerun/tool-context'
import { randomId } from '@forerun/tool-context/internal'
import { STATE_LABEL } from './labels.js'
import type { SavedRun } from './saved-run.js'

/** The state of a run that has yet to ask its model. */
export function newState(agent: string, messages: Message[], runId = randomId('run')): SavedRun {
  const usage = { inputTokens: 0, outputTokens: 0 }
  return {
    format: STATE_LABEL.format,
    version: STATE_LABEL.version,
    agent,
    record: { messages, usage, usageByModel: [], calls: [], turns: [], durationMs: 0 },
    runId,
    unchecked: { from: 0, by: 'all' },
  }
}
