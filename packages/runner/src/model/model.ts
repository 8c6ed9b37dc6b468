import type { FinishReason, ModelInfo, Usage } from '@forerun/hooks'
import type { ForerunError, Json, JsonObject, Message } from '@forerun/tool-context'

/** A tool as the model is told of it. */
export interface ModelTool {
  name: string
  description?: string
  /** JSON Schema of the arguments. It is shared between requests, so do not change it. */
  schema: JsonObject
  /** When the tool may start in this run. Trigger fields gain from arguments in small pieces. */
  early: boolean | { triggerFields: readonly string[] }
  /** Set if a call may go on in the background, so that its result comes in a later request. */
  background?: true
  /** Set on the runner's own `wait` tool, which an API may have a native form of. */
  waits?: true
  /**
   * Set on a deferred tool that the model has found. `messages[foundAt]` is the result of
   * `find_tools` that first named it, and the request before that result did not have the tool.
   *
   * An adapter may ignore this, and send an ordinary tool. The longer list then restarts the prompt
   * cache. With an API that has `defer_loading`, set that on the tool, and load the tool at that
   * result, in this request and in each later one. All that comes before it then stays the same.
   *
   * - Several tools may share one `foundAt`. Go by this position, since call ids can repeat.
   * - A tool that has not been found is never in `tools`, and `find_tools` is never deferred.
   * - A found tool lacks this field if the request lacks that result, as a trimmed history may.
   *   It then has to be loaded from the start.
   */
  deferred?: { foundAt: number }
}

/** What the runner asks of a model for one turn. */
export interface ModelRequest {
  instructions?: string
  /** A valid history: each call has exactly one result, right after its message, in call order. */
  messages: readonly Message[]
  tools: readonly ModelTool[]
  /** The final answer has to be a JSON object of this schema, sent as text. */
  output?: { name: string; schema: JsonObject }
  /** The run's `limits.maxTurnLength`, if it has one. What an adapter buffers counts too. */
  maxLength?: number
  /** Aborts when the runner stops reading before `finish`. */
  signal: AbortSignal
  /**
   * Set if the last results are guesses, so that the reply may be dropped. It resolves with whether
   * the reply counts. A model that acts by itself, as with a provider's own tools, throws
   * `invalid_input` before it sends anything.
   */
  guess?: Promise<boolean> | undefined
  /**
   * Registers how to get what the model has of a reply that ends before `finish`. The runner calls
   * the latest `read` once, before it aborts `signal`: with `'cut'` if it stops the stream on
   * purpose and keeps the turn, and otherwise with the error.
   */
  replySoFar?: ((read: (why: 'cut' | ForerunError) => PartialTurn) => void) | undefined
}

/** What a model has of a reply that ended before `finish`. */
export interface PartialTurn {
  /** What is safe to send back, though the message may lack the turn's last text and calls. */
  providerData?: Json
  /** The tokens that the server has reported so far. */
  usage?: Usage
  /** The model that answered, if it is another than the one that was asked. */
  model?: ModelInfo
  /** After an error: whether the same request, sent again, will go to another model. */
  hasBackup?: boolean
}

/**
 * What a model streams. `finish` comes once, last. Nothing ends a single call, because the runner
 * sees that in the JSON. An empty delta only shows that the stream is alive.
 */
export type ModelEvent =
  | { type: 'text-delta' | 'reasoning-delta'; delta: string }
  | { type: 'tool-call-start'; callId: string; toolName: string }
  | { type: 'tool-call-delta'; callId: string; delta: string }
  | {
      type: 'finish'
      reason: FinishReason
      usage?: Usage
      providerData?: Json
      /** The model that answered, if it is another than the one that was asked. */
      model?: ModelInfo
    }

/** A language model. An adapter is this one method, and throws `ModelError` when it fails. */
export interface Model extends ModelInfo {
  stream(request: ModelRequest): AsyncIterable<ModelEvent>
}

/** A model's labels alone, as plain JSON. */
export function labelsOf({ provider, modelId }: ModelInfo): ModelInfo {
  const labels: { provider?: string; modelId?: string } = {}
  if (provider) labels.provider = provider
  if (modelId) labels.modelId = modelId
  return labels
}
