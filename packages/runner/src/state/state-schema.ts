import type { JsonObject } from '@forerun/tool-context'
import { CompiledSchema } from '@forerun/tool-context/internal'

let compiled: CompiledSchema | undefined

/** The schema of a stored state. The history, and the state of an inner run, are checked apart. */
export function stateSchema(): CompiledSchema {
  return (compiled ??= compileStateSchema())
}

function compileStateSchema(): CompiledSchema {
  const text = { type: 'string' }
  const number = { type: 'number' }
  const list = (items: JsonObject) => ({ type: 'array', items })
  const object = (required: JsonObject, optional?: JsonObject) => ({
    type: 'object',
    properties: { ...required, ...optional },
    required: Object.keys(required),
  })
  const span = { startedAt: number, endedAt: number }
  const call = object({
    callId: text,
    toolName: text,
    args: { type: 'object' },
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
  const approval = { enum: ['pending', 'given', 'none'] }
  const open = { callId: text, calledAt: number, approval }
  const openTurn = object(
    { waiting: list(object(open)), preparedTools: { type: 'boolean' } },
    { at: number, reason: text },
  )
  const late = object({ ...open, toolName: text, args: { type: 'object' }, turn: number })
  const state = object(
    { version: { const: 1 }, agent: text, record },
    {
      openTurn,
      background: list(late),
      runId: text,
      refusal: object({ reason: text }),
      journal: object({ seq: number }),
    },
  )
  return new CompiledSchema(state, 'The state schema')
}
