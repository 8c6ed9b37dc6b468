import type { DocumentPart, ContentPart as WirePart } from '@ag-ui/core'
import type { ContentPart, FilePart } from '@forerun/runner'
import { badRequest, fileAt, flawOf, imageAt } from '@forerun/runner/http'
import { z } from 'zod'

type WireContent = string | WirePart[]

/** The protocol has no field for a file's name, so it goes in the part's metadata. */
const Named = z.object({ filename: z.string() })

/**
 * The content of a user's message, as a run takes it. A note stands for each part that a model
 * cannot be shown, because a client sends even a refused message again with every later request.
 */
export function readUserContent(content: WireContent, withFiles: boolean): string | ContentPart[] {
  return readContent(content, (part) => part.type !== 'file' || (withFiles && !flawOf(part)))
}

/** Any content as a run takes it, with a note for each part that is of no use or is not to `keep`. */
export function readContent(
  content: WireContent,
  keep: (part: ContentPart) => boolean = () => true,
): string | ContentPart[] {
  if (typeof content === 'string') return content
  if (content.length === 0) return ''
  return content.map((wirePart) => {
    const part = readPart(wirePart)
    if (typeof part !== 'string' && keep(part)) return part
    const text = `[An attachment of type "${wirePart.type}" was left out, because it cannot be shown.]`
    return { type: 'text', text }
  })
}

/** Refuses a user's content that a model cannot be shown whole. */
export function checkContent(content: WireContent): void {
  for (const part of typeof content === 'string' ? [] : content.map(readPart)) {
    const flaw = typeof part === 'string' ? part : part.type === 'file' && flawOf(part)
    if (flaw) throw badRequest(flaw)
  }
}

/** Whether content has a document. */
export function hasFiles(content: WireContent): boolean {
  return typeof content !== 'string' && content.some(({ type }) => type === 'document')
}

/** The content of a result, as the protocol has it. */
export function writeContent(content: string | ContentPart[]): WireContent {
  if (typeof content === 'string') return content
  return content.map((part): WirePart => {
    if (part.type === 'text') return { type: 'text', text: part.text }
    if (part.type === 'image' && 'url' in part) {
      return { type: 'image', source: { type: 'url', value: part.url } }
    }
    const source = { type: 'data', value: part.data, mimeType: part.mediaType } as const
    if (part.type === 'image') return { type: 'image', source }
    const { filename } = part
    return { type: 'document', source, ...(filename !== undefined && { metadata: { filename } }) }
  })
}

/** The part, or why there is none. */
function readPart(part: WirePart): ContentPart | string {
  if (part.type === 'text') return { type: 'text', text: part.text }
  if (part.type === 'document') return readDocument(part)
  if (part.type !== 'image') {
    return `A message has a part of type "${part.type}". Only text, images and documents work.`
  }
  const { source } = part
  if (source.type === 'data') {
    return { type: 'image', data: source.value, mediaType: source.mimeType }
  }
  return imageAt(source.type === 'url' ? source.value : '')
}

function readDocument({ source, metadata }: DocumentPart): FilePart | string {
  const named = Named.safeParse(metadata).data
  if (source.type === 'data') {
    return { type: 'file', data: source.value, mediaType: source.mimeType, ...named }
  }
  return fileAt(source.type === 'url' ? source.value : '', named?.filename)
}
