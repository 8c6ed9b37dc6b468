import { ForerunError, messageOf } from '../errors.js'
import type { ContentPart, ToolMessage } from '../messages.js'
import { copy, isPlainObject } from '../util/json.js'
import type { Tool } from './tool.js'

/** The bound on what the model is shown of one call. */
export interface ResultLimit {
  /** Characters of text. The middle of a longer result gives way to a note. The default is 1,000,000. */
  maxResultLength?: number | undefined
}

const MAX_LENGTH = 1e6

type Content = ToolMessage['content']

/**
 * What the model is shown of a result: text as it is, anything else as JSON, and content
 * parts if `toModelOutput` gives them. It rejects with `invalid_result` if that cannot be done.
 */
export async function toModelContent<Result>(
  tool: Tool<never, unknown, Result>,
  result: Result,
  limit: ResultLimit = {},
): Promise<ToolMessage['content']> {
  try {
    const output = tool.toModelOutput ? await tool.toModelOutput(result) : result
    const parts = tool.toModelOutput && isContentParts(output)
    return fitContent(parts ? copy(output) : toText(output), limit)
  } catch (cause) {
    const message = `Tool "${tool.name}" ran, but its result could not be turned into JSON or text: ${messageOf(cause)}`
    throw new ForerunError('invalid_result', message, { cause })
  }
}

/** Makes content well-formed and no longer than the limit, since it goes out in every later request. */
function fitContent(content: Content, { maxResultLength = MAX_LENGTH }: ResultLimit): Content {
  if (typeof content === 'string') return fitText(content, maxResultLength)
  const length = content.reduce((sum, p) => sum + (p.type === 'text' ? p.text.length : 0), 0)
  // Each part gives up the same share.
  const share = Math.min(1, maxResultLength / length)
  return content.map((part) =>
    part.type === 'text' ? { ...part, text: fitText(part.text, part.text.length * share) } : part,
  )
}

/** Whether `value` is one or more text, image and file parts. */
export function isContentParts(value: unknown): value is ContentPart[] {
  return Array.isArray(value) && value.length > 0 && value.every(isContentPart)
}

function isContentPart(part: unknown): boolean {
  if (!isPlainObject(part)) return false
  if (part.type === 'text') return typeof part.text === 'string'
  const inline = typeof part.data === 'string' && typeof part.mediaType === 'string'
  if (part.type === 'file') return inline && typeof (part.filename ?? '') === 'string'
  return part.type === 'image' && (inline || typeof part.url === 'string')
}

/** Makes text well-formed. Past the limit, its middle gives way to a note. */
export function fitText(text: string, limit = MAX_LENGTH): string {
  if (text.length <= limit) return text.toWellFormed()
  const note = `\n[… cut here: the whole result had ${text.length} characters …]\n`
  const half = Math.max(0, Math.floor((limit - note.length) / 2))
  const head = text.slice(0, half).replace(/[\ud800-\udbff]$/, '')
  const tail = text.slice(text.length - half).replace(/^[\udc00-\udfff]/, '')
  return (head + note + tail).toWellFormed()
}

function toText(output: unknown): string {
  if (typeof output === 'string') return output
  if (output === undefined) return '(no output)'
  const json = JSON.stringify(output, (_, value: unknown) =>
    value === output ? value : reveal(value),
  ) as string | undefined
  if (json === undefined) throw new TypeError(`A ${typeof output} cannot be JSON.`)
  const kind = kindOf(output)
  if (json === '{}' && kind !== 'Object') throw new TypeError(`JSON would show this ${kind} as {}.`)
  return json
}

/** Spells out a value inside a result that JSON would show as `{}`. */
function reveal(value: unknown): unknown {
  if (typeof value !== 'object' || value === null || Array.isArray(value)) return value
  const kind = kindOf(value)
  if (kind === 'Map') {
    const entries = [...(value as Map<unknown, unknown>)]
    return entries.every(([key]) => typeof key === 'string') ? Object.fromEntries(entries) : entries
  }
  if (kind === 'Set') return [...(value as Set<unknown>)]
  if (kind === 'RegExp') return (value as RegExp).toString()
  if (kind === 'Error' || value instanceof Error) {
    const { name, message, ...rest } = value as Error
    return { name, message, ...rest }
  }
  const opaque = !['Object', 'String', 'Number', 'Boolean'].includes(kind)
  return opaque && Object.keys(value).length === 0 ? `[${kind}]` : value
}

function kindOf(value: unknown): string {
  return Object.prototype.toString.call(value).slice('[object '.length, -1)
}
