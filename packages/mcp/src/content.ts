import type { ContentPart } from '@forerun/tool-context'
import type { CallToolResult, ContentBlock } from '@modelcontextprotocol/client'

/** Providers refuse the whole request over an image of another type. */
const IMAGE_TYPES = /^image\/(png|jpeg|gif|webp)$/i

/** What the model sees of a result: text, or text and image parts if it has an image. */
export function toModelOutput(result: CallToolResult): string | ContentPart[] {
  const parts = partsOf(result)
  return parts.some(({ type }) => type === 'image') ? parts : textOf(parts) || '(no output)'
}

/** The message of a result with `isError`. */
export function errorText(result: CallToolResult): string {
  return textOf(partsOf(result)) || 'The server reported an error, and gave no reason.'
}

function partsOf({ content, structuredContent }: CallToolResult): ContentPart[] {
  const parts = content.map(toPart).filter((part) => part.type !== 'text' || part.text !== '')
  // Most servers repeat structured content as JSON text. Some send only a summary, or nothing.
  if (structuredContent !== undefined && !parts.some((part) => repeats(part, structuredContent))) {
    parts.push(text(JSON.stringify(structuredContent)))
  }
  return parts
}

function toPart(block: ContentBlock): ContentPart {
  switch (block.type) {
    case 'text':
      return text(block.text)
    case 'image':
    case 'audio':
      return binary(block.data, block.mimeType, block.type)
    case 'resource_link':
      return text(`[resource ${block.uri}] ${block.description ?? block.name}`)
    case 'resource': {
      const { resource } = block
      return 'text' in resource
        ? text(`[resource ${resource.uri}]\n${resource.text}`)
        : binary(resource.blob, resource.mimeType ?? 'unknown', `resource ${resource.uri}`)
    }
  }
}

function binary(data: string, mediaType: string, what: string): ContentPart {
  if (IMAGE_TYPES.test(mediaType))
    return { type: 'image', data, mediaType: mediaType.toLowerCase() }
  return text(`[${what} of type ${mediaType}, which cannot be shown]`)
}

function repeats(part: ContentPart, value: unknown): boolean {
  try {
    return part.type === 'text' && JSON.stringify(JSON.parse(part.text)) === JSON.stringify(value)
  } catch {
    return false
  }
}

function text(value: string): ContentPart {
  return { type: 'text', text: value }
}

function textOf(parts: ContentPart[]): string {
  return parts.flatMap((part) => (part.type === 'text' ? [part.text] : [])).join('\n')
}
