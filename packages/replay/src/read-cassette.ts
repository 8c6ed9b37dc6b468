import { ForerunError } from '@forerun/runner'
import { isContentParts, messageOf } from '@forerun/tool-context'
import { fieldsOf, FORMAT, VERSION, type Cassette } from './cassette.js'

/** Throws unless the value at `path` is right. */
type Check = (value: unknown, path: string) => void

/**
 * Checks a cassette, given as JSON text or as its parsed value, and returns a copy. It throws
 * `invalid_cassette`, naming the place, for one that is damaged or from a newer release.
 */
export function readCassette(source: unknown): Cassette {
  const data = parse(source)
  const fields = fieldsOf(data)
  if (fields?.get('format') !== FORMAT) {
    throw invalid(`This is not a cassette: it lacks "format": "${FORMAT}".`)
  }
  const version = fields.get('version')
  if (typeof version === 'number' && version > VERSION) {
    throw invalid(
      `The cassette has format version ${version}, and this release reads up to ${VERSION}. Update @forerun/replay.`,
    )
  }
  object({
    version: is(String(VERSION), (value) => value === VERSION),
    provider: optional(text),
    modelId: optional(text),
    turns: list(turn),
  })(data, '')
  return data as Cassette
}

function parse(source: unknown): unknown {
  // `trim` also removes a byte order mark, which `readFile` keeps and `JSON.parse` refuses.
  const json = typeof source === 'string' ? source.trim() : undefined
  if (json === '') throw invalid('The cassette is empty, so it is not valid JSON. Record it again.')
  try {
    return JSON.parse(json ?? JSON.stringify(source ?? null))
  } catch (cause) {
    throw invalid(`The cassette is not valid JSON: ${messageOf(cause)}`, { cause })
  }
}

function turn(value: unknown, path: string): void {
  const error = object({
    code: text,
    message: text,
    retryable: optional(is('true or false', (flag) => typeof flag === 'boolean')),
    status: optional(amount),
    providerCode: optional(text),
    reason: optional(text),
    retryAfterMs: optional(amount),
  })
  const partial = optional(object(spending()))
  const ending = { durationMs: amount, error: optional(error), cut: partial, partial }
  object({ request, events: list(event), ...ending })(value, path)
}

/** What a finish and a cut both say: the tokens spent, and by which model. */
function spending(): Record<string, Check> {
  return {
    usage: optional(object({ inputTokens: amount, outputTokens: amount })),
    model: optional(object({ provider: optional(text), modelId: optional(text) })),
  }
}

function request(value: unknown, path: string): void {
  const message = object({
    role: oneOf(['user', 'assistant', 'tool']),
    content: is(
      'text or parts',
      (content) => typeof content === 'string' || isContentParts(content),
    ),
    toolCalls: optional(list(object({ callId: text }))),
  })
  object({
    instructions: optional(text),
    messages: list(message),
    tools: list(object({ name: text, description: optional(text), schema: object({}) })),
    output: optional(object({ name: text, schema: object({}) })),
  })(value, path)
}

function event(value: unknown, path: string): void {
  const fields: Record<string, Record<string, Check>> = {
    'text-delta': { delta: text },
    'reasoning-delta': { delta: text },
    'tool-call-start': { callId: text, toolName: text },
    'tool-call-delta': { callId: text, delta: text },
    finish: {
      reason: oneOf(['stop', 'tool-calls', 'length', 'refusal', 'filtered']),
      ...spending(),
    },
  }
  object({ type: oneOf(Object.keys(fields)), atMs: amount })(value, path)
  object(fields[fieldsOf(value)?.get('type') as string] ?? {})(value, path)
}

function text(value: unknown, path: string): void {
  if (typeof value !== 'string') throw damaged(path, 'text')
}

function amount(value: unknown, path: string): void {
  if (!Number.isFinite(value) || (value as number) < 0) throw damaged(path, 'a number, 0 or more')
}

function is(expected: string, test: (value: unknown) => boolean): Check {
  return (value, path) => {
    if (!test(value)) throw damaged(path, expected)
  }
}

function oneOf(names: string[]): Check {
  return is(`one of ${names.join(', ')}`, (value) => names.includes(value as string))
}

function optional(check: Check): Check {
  return (value, path) => {
    if (value !== undefined) check(value, path)
  }
}

function list(check: Check): Check {
  return (value, path) => {
    if (!Array.isArray(value)) throw damaged(path, 'an array')
    value.forEach((item, index) => check(item, `${path}[${index}]`))
  }
}

function object(fields: Record<string, Check>): Check {
  return (value, path) => {
    const found = fieldsOf(value)
    if (!found) throw damaged(path, 'an object')
    for (const [key, check] of Object.entries(fields)) check(found.get(key), `${path}.${key}`)
  }
}

function damaged(path: string, expected: string): ForerunError {
  return invalid(`The cassette is damaged: ${path.slice(1)} must be ${expected}.`)
}

function invalid(message: string, options?: ErrorOptions): ForerunError {
  return new ForerunError('invalid_cassette', message, options)
}
