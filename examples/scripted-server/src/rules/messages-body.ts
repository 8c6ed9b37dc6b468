import type { Schema } from './schema-nodes.js'

/** What the rules read of a content block. */
export interface Block {
  type: string
  id?: string
  name?: string
  caller?: { type: string; tool_id?: string }
  status?: string
  is_error?: boolean
  text?: string
  signature?: string
  tool_use_id?: string
  tool_name?: string
  content?: string | Block[]
  source?: { type?: string; media_type?: string; data?: string }
}

/** What the rules read of a Messages request. */
export interface MessagesBody {
  model: string
  system?: unknown
  cache_control?: unknown
  messages: { role: string; content: string | Block[] }[]
  tools?: {
    type?: string
    name?: string
    input_schema?: Schema
    strict?: boolean
    defer_loading?: boolean
  }[]
  output_config?: { format?: { schema: Schema } }
}

/** The blocks of a message. */
export function blocksOf({ content = [] }: { content?: string | Block[] }): Block[] {
  return typeof content === 'string' ? [{ type: 'text', text: content }] : content
}

/** Every block of a request, also those inside results. */
export function allBlocks({ messages }: MessagesBody): Block[] {
  const results = (block: Block) =>
    block.type === 'tool_result' && Array.isArray(block.content) ? block.content : []
  return messages.flatMap(blocksOf).flatMap((block) => [block, ...results(block)])
}

/** The blocks of one type. */
export const ofType = (blocks: Block[], type: string) =>
  blocks.filter((block) => block.type === type)
