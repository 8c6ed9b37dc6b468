import type {
  ErrorCode,
  ModelErrorReason,
  ModelEvent,
  ModelRequest,
  ModelTool,
  PartialTurn,
} from '@forerun/runner'

export const FORMAT = 'forerun-cassette'
export const VERSION = 1

/** A recording of a model. It is plain JSON, and later releases keep reading it. */
export interface Cassette {
  format: typeof FORMAT
  version: typeof VERSION
  provider?: string
  modelId?: string
  /** In the order in which the requests went out. A retry is a turn of its own. */
  turns: RecordedTurn[]
}

/** One request and its answer. Times are milliseconds since that request went out. */
export interface RecordedTurn {
  request: RecordedRequest
  events: RecordedEvent[]
  /** When the turn finished, failed, was cut or was aborted. */
  durationMs: number
  error?: RecordedError
  /** Set if the runner cut the stream for a rejected call: what the model kept of the turn. */
  cut?: PartialTurn
  /** What the model had reported of a turn that failed or was aborted. */
  partial?: PartialTurn
}

/** A request without its signal, and without the tools' `early`, which a replay is free to change. */
export interface RecordedRequest extends Omit<
  ModelRequest,
  'signal' | 'replySoFar' | 'guess' | 'tools'
> {
  tools: Omit<ModelTool, 'early'>[]
}

/** An event of the model, with the time at which it arrived. */
export type RecordedEvent = ModelEvent & { atMs: number }

/** Why a turn failed. The error's `cause` is left out, since an SDK keeps headers there. */
export interface RecordedError {
  code: ErrorCode
  message: string
  retryable?: boolean
  status?: number
  providerCode?: string
  reason?: ModelErrorReason
  retryAfterMs?: number
}

/** A copy that shares nothing with `value`, and is what a file would give back. */
export function throughJson<T>(value: T): T {
  return JSON.parse(JSON.stringify(value)) as T
}

/** The fields of a JSON object, or nothing for a value of any other type. */
export function fieldsOf(value: unknown): Map<string, unknown> | undefined {
  const isObject = typeof value === 'object' && value !== null && !Array.isArray(value)
  return isObject ? new Map(Object.entries(value)) : undefined
}

/** What a cassette keeps of a request. */
export function toRecordedRequest(request: ModelRequest): RecordedRequest {
  const { instructions, messages, output } = request
  const tools = request.tools.map(({ name, description, schema }) => ({
    name,
    description,
    schema,
  }))
  return throughJson({ instructions, messages, tools, output })
}

/** A reader's own copy of a recorded event. */
export function toModelEvent({ atMs, ...event }: RecordedEvent): ModelEvent {
  return event.type === 'finish' ? throughJson(event) : event
}
