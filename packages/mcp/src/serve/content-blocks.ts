import type { ContentPart, ToolMessage } from '@forerun/tool-context'
import type { ContentBlock } from '@modelcontextprotocol/client'

const DATA_URL = /^data:([^;,]+)[^,]*;base64,(.*)$/s

/** What the model would be shown of a result, as MCP content. */
export function toContentBlocks(content: ToolMessage['content']): ContentBlock[] {
  return typeof content === 'string' ? [{ type: 'text', text: content }] : content.map(toBlock)
}

function toBlock(part: ContentPart): ContentBlock {
  if (part.type === 'text') return { type: 'text', text: part.text }
  if (part.type === 'file') {
    // Not `file:`, which a client might look for on its own disk.
    const uri = `attachment:///${encodeURIComponent((part.filename ?? 'file').toWellFormed())}`
    return { type: 'resource', resource: { uri, mimeType: part.mediaType, blob: part.data } }
  }
  if ('data' in part) return { type: 'image', data: part.data, mimeType: part.mediaType }
  const [, mimeType, data] = DATA_URL.exec(part.url) ?? []
  if (mimeType && data) return { type: 'image', data, mimeType }
  return { type: 'resource_link', uri: part.url, name: 'image' }
}
