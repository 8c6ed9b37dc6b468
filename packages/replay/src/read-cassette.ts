import { ForerunError } from '@forerun/runner'
import { messageOf } from '@forerun/tool-context'
import { readStored, type StoredKind } from '@forerun/tool-context/internal'
import { FORMAT, VERSION, type Cassette } from './cassette.js'

const CASSETTE: StoredKind = {
  name: 'cassette',
  format: FORMAT,
  version: VERSION,
  packageName: '@forerun/replay',
  errorCode: 'invalid_cassette',
  schema({ text, boolean, list, object }) {
    const amount = { type: 'number', minimum: 0 }
    const labels = { provider: text, modelId: text }
    const spending = {
      usage: object({ inputTokens: amount, outputTokens: amount }),
      model: object({}, labels),
    }
    const needs = (type: string, ...required: string[]) => ({
      properties: { type: { const: type } },
      required,
    })
    const reason = { enum: ['stop', 'tool-calls', 'length', 'refusal', 'filtered'] }
    const event = {
      ...object(
        { type: text, atMs: amount },
        { delta: text, callId: text, toolName: text, reason, ...spending },
      ),
      anyOf: [
        needs('text-delta', 'delta'),
        needs('reasoning-delta', 'delta'),
        needs('tool-call-start', 'callId', 'toolName'),
        needs('tool-call-delta', 'callId', 'delta'),
        needs('finish', 'reason'),
      ],
    }
    const message = object(
      { role: { enum: ['user', 'assistant', 'tool'] }, content: { type: ['string', 'array'] } },
      { toolCalls: list(object({ callId: text })) },
    )
    const tool = object({ name: text, schema: object() }, { description: text })
    const request = object(
      { messages: list(message), tools: list(tool) },
      { instructions: text, output: object({ name: text, schema: object() }) },
    )
    const error = object(
      { code: text, message: text },
      {
        retryable: boolean,
        status: amount,
        providerCode: text,
        reason: text,
        retryAfterMs: amount,
      },
    )
    const turn = object(
      { request, events: list(event), durationMs: amount },
      { error, cut: object({}, spending), partial: object({}, spending) },
    )
    return object({ turns: list(turn) }, labels)
  },
}

/**
 * Checks a cassette, given as JSON text or as its parsed value, and returns a copy. It throws
 * `invalid_cassette`, naming the place, for one that is damaged or from a newer release.
 */
export function readCassette(source: unknown): Cassette {
  return readStored(CASSETTE, parse(source)) as Cassette
}

function parse(source: unknown): unknown {
  // `trim` also removes a byte order mark, which `readFile` keeps and `JSON.parse` refuses.
  const json = typeof source === 'string' ? source.trim() : JSON.stringify(source ?? null)
  try {
    return JSON.parse(json)
  } catch (cause) {
    const problem = json ? `is not valid JSON: ${messageOf(cause)}` : 'is empty. Record it again.'
    throw new ForerunError('invalid_cassette', `The cassette ${problem}`, { cause })
  }
}
