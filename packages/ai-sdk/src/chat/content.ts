import type { ContentPart, UserMessage } from '@forerun/runner'
import { badRequest, fileAt, imageAt } from '@forerun/runner/http'
import type { FileUIPart, TextUIPart } from 'ai'
import { fieldsOf } from './json.js'

/** A message's content, as a page shows it. */
export function toUiParts(content: UserMessage['content']): (TextUIPart | FileUIPart)[] {
  if (typeof content === 'string') return [{ type: 'text', text: content }]
  return content.map((part) => {
    if (part.type === 'text') return { type: 'text', text: part.text }
    if ('url' in part) {
      const mediaType = /^data:([^;,]+)/i.exec(part.url)?.[1] ?? 'image/*'
      return { type: 'file', mediaType, url: part.url }
    }
    const { mediaType, data } = part
    const filename = part.type === 'file' ? part.filename : undefined
    return { type: 'file', mediaType, url: `data:${mediaType};base64,${data}`, filename }
  })
}

/** An answer is compared with the page's many times a second, which is quick only for the same parts. */
const files = new WeakMap<ContentPart[], FileUIPart[]>()

/** The files of a tool's result, without their names, which a stream cannot carry. */
export function filesIn(content: UserMessage['content']): FileUIPart[] {
  if (typeof content === 'string') return []
  const parts =
    files.get(content) ??
    toUiParts(content)
      .filter((part) => part.type === 'file')
      .map(({ type, mediaType, url }) => ({ type, mediaType, url }))
  files.set(content, parts)
  return parts
}

/** The parts of a message that a page has sent, as a thread takes them. */
export function fromUiParts(parts: readonly unknown[]): UserMessage['content'] {
  const content = parts.map(fromUiPart)
  const [first] = content
  return content.length === 1 && first?.type === 'text' ? first.text : content
}

function fromUiPart(part: unknown): ContentPart {
  const { type, text, url, mediaType, filename } = fieldsOf(part)
  if (type === 'text' && typeof text === 'string') return { type, text }
  if (type !== 'file' || typeof url !== 'string' || typeof mediaType !== 'string') {
    throw badRequest('A part of a message must be text, or a file with a url and a mediaType.')
  }
  const file = /^image(\/|$)/i.test(mediaType)
    ? imageAt(url)
    : fileAt(url, typeof filename === 'string' ? filename : undefined)
  if (typeof file === 'string') throw badRequest(file)
  return file
}
