import { ModelError, type FinishReason, type ModelEvent, type Usage } from '@forerun/runner'
import type { LanguageModelUsage, TextStreamPart, ToolSet } from 'ai'

type Part = TextStreamPart<ToolSet>
type Finish = Extract<ModelEvent, { type: 'finish' }>

/** Turns the parts of one `streamText` step into the events of a turn. */
export class TurnDecoder {
  /** Whether the server has accepted the request. */
  began = false
  /** The argument text of each call that is still open. */
  readonly #open = new Map<string, string>()
  #hasCalls = false
  #end: Extract<Part, { type: 'finish-step' }> | undefined

  read(part: Part): ModelEvent[] {
    switch (part.type) {
      case 'start-step':
        this.began = true
        return []
      case 'text-delta':
      case 'reasoning-delta':
        return [{ type: part.type, delta: part.text }]
      case 'tool-input-start':
        return part.providerExecuted ? [] : [this.#start(part.id, part.toolName)]
      case 'tool-input-delta': {
        const text = this.#open.get(part.id)
        if (text === undefined) return [alive()]
        this.#open.set(part.id, text + part.delta)
        return [{ type: 'tool-call-delta', callId: part.id, delta: part.delta }]
      }
      case 'tool-call':
        return part.providerExecuted ? [] : this.#complete(part)
      case 'ping':
        return [alive()]
      case 'finish-step':
        this.#end = part
        return []
      case 'error':
        throw part.error
      default:
        return []
    }
  }

  /** The turn's last event. It throws if the stream did not end well. */
  finish(): Finish {
    const { finishReason, rawFinishReason: raw, usage } = this.#end ?? {}
    const finish = (reason: FinishReason): Finish => ({
      type: 'finish',
      reason,
      usage: usage && toUsage(usage),
    })
    if (finishReason === 'length') return finish('length')
    if (finishReason === 'content-filter') {
      return finish(raw === 'refusal' || raw === 'stop' ? 'refusal' : 'filtered')
    }
    if (finishReason === 'stop' || finishReason === 'tool-calls') {
      return finish(this.#hasCalls ? 'tool-calls' : 'stop')
    }
    if (finishReason === 'interrupted' || (finishReason !== 'error' && raw === undefined)) {
      const message = "The model's stream ended before the turn did."
      throw new ModelError('model_stream_cut', message, { retryable: true })
    }
    // An answer may stand after a reason that the SDK does not know. A call may not take effect.
    if (finishReason === 'other' && !this.#hasCalls) return finish('stop')
    const message = `The model's turn ended with "${raw ?? 'error'}".`
    throw new ModelError('model_stream_failed', message, { providerCode: raw })
  }

  #start(callId: string, toolName: string): ModelEvent {
    this.#hasCalls = true
    this.#open.set(callId, '')
    return { type: 'tool-call-start', callId, toolName }
  }

  /** Some providers give a call only whole, with no start or deltas before it. */
  #complete(call: Extract<Part, { type: 'tool-call' }>): ModelEvent[] {
    const { toolCallId: callId, toolName, invalid } = call
    const input: unknown = call.input
    const streamed = this.#open.get(callId)
    const events = streamed === undefined ? [this.#start(callId, toolName)] : []
    this.#open.delete(callId)
    // The input of an invalid call is its text, if that was not JSON.
    const text = invalid && typeof input === 'string' ? input : JSON.stringify(input)
    if (!streamed?.trim()) {
      // The SDK makes `{}` of no text at all, which after a cut may stand for lost arguments.
      if (text !== '{}' || streamed === undefined) {
        events.push({ type: 'tool-call-delta', callId, delta: text })
      }
    } else if (!invalid && compact(streamed) !== text) {
      const message = `The provider's final arguments for call ${callId} contradict the ones it streamed.`
      throw new ModelError('model_protocol', message)
    }
    return events
  }
}

function alive(): ModelEvent {
  return { type: 'reasoning-delta', delta: '' }
}

function compact(json: string): string | undefined {
  try {
    return JSON.stringify(JSON.parse(json))
  } catch {
    return undefined
  }
}

function toUsage(usage: LanguageModelUsage): Usage {
  const { cacheReadTokens, cacheWriteTokens } = usage.inputTokenDetails
  const { reasoningTokens } = usage.outputTokenDetails
  return {
    inputTokens: usage.inputTokens ?? 0,
    outputTokens: usage.outputTokens ?? 0,
    ...(cacheReadTokens ? { cachedInputTokens: cacheReadTokens } : {}),
    ...(cacheWriteTokens ? { cacheWriteTokens } : {}),
    ...(reasoningTokens ? { reasoningTokens } : {}),
  }
}
