import type { ContentPart as WirePart } from '@ag-ui/core'
import type { ContentPart } from '@forerun/runner'
import { badRequest } from './request.js'

/** The content of a client's message, as a run takes it. It refuses what a model cannot be shown. */
export function readContent(content: string | WirePart[]): string | ContentPart[] {
  if (typeof content === 'string') return content
  return content.length === 0 ? '' : content.map(readPart)
}

/** The content of a result, as the protocol has it. */
export function writeContent(content: string | ContentPart[]): string | WirePart[] {
  if (typeof content === 'string') return content
  return content.map((part): WirePart => {
    if (part.type === 'text') return { type: 'text', text: part.text }
    if ('url' in part) return { type: 'image', source: { type: 'url', value: part.url } }
    return { type: 'image', source: { type: 'data', value: part.data, mimeType: part.mediaType } }
  })
}

function readPart(part: WirePart): ContentPart {
  if (part.type === 'text') return { type: 'text', text: part.text }
  if (part.type !== 'image') {
    throw badRequest(`A message has a part of type "${part.type}". Only text and images work.`)
  }
  const { source } = part
  if (source.type === 'data') {
    return { type: 'image', data: source.value, mediaType: source.mimeType }
  }
  // A model server of one's own may follow a file: URL.
  if (source.type === 'url' && /^(https?|data):/i.test(source.value)) {
    return { type: 'image', url: source.value }
  }
  throw badRequest('An image needs its data, or an http:, https: or data: URL.')
}
