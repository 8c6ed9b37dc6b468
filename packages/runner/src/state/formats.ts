// What a stored state and a journal's entry have to look like. Their messages, and the state of an
// inner run, are checked apart.

import type { StoredKind } from '@forerun/tool-context/internal'
import { ENTRY_LABEL, STATE_LABEL } from './labels.js'

export const STATE = {
  name: 'state',
  format: STATE_LABEL.format,
  version: STATE_LABEL.version,
  packageName: '@forerun/runner',
  errorCode: 'invalid_state',
  schema({ text, number, boolean, list, object }) {
    const span = { startedAt: number, endedAt: number }
    const call = object({
      callId: text,
      toolName: text,
      args: object(),
      status: { enum: ['ok', 'error', 'denied', 'aborted'] },
      attempts: number,
      headStartMs: number,
      turn: number,
      times: object({ calledAt: number, endedAt: number, attempts: list(object(span)) }),
    })
    const usage = {
      ...object({ inputTokens: number, outputTokens: number }),
      additionalProperties: number,
    }
    const record = object(
      {
        messages: { type: 'array' },
        usage,
        calls: list(call),
        turns: list(object({ agent: text, ...span })),
        durationMs: number,
      },
      { usageByModel: list(object({ usage })) },
    )
    const open = {
      callId: text,
      calledAt: number,
      approval: { enum: ['pending', 'given', 'none'] },
    }
    return object(
      { agent: text, record },
      {
        openTurn: object(
          { waiting: list(object(open)), preparedTools: boolean },
          { at: number, reason: text },
        ),
        background: list(object({ ...open, toolName: text, args: object(), turn: number })),
        runId: text,
        refusal: object({ reason: text }),
        journal: object({ seq: number }),
      },
    )
  },
} as const satisfies StoredKind

export const JOURNAL_ENTRY = {
  name: 'journal entry',
  format: ENTRY_LABEL.format,
  version: ENTRY_LABEL.version,
  packageName: '@forerun/runner',
  errorCode: 'invalid_state',
  schema: ({ text, number, list, object }) =>
    object({
      runId: text,
      seq: { type: 'integer' },
      changes: list(object({ type: text })),
      usage: object({ inputTokens: number, outputTokens: number }),
      durationMs: number,
    }),
} as const satisfies StoredKind
