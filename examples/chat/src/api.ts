// What the server and the page agree on.

import type { ChatMessage } from '@forerun/ai-sdk/chat'
import type { ThreadSummary } from '@forerun/threads'
import type { createAgent } from './server/agent.js'

/** A message whose tool parts and progress have the types of the agent's tools. */
export type DeskMessage = ChatMessage<ReturnType<typeof createAgent>>

export const USERS = { ann: 'Ann', bob: 'Bob' }
export type UserId = keyof typeof USERS

/** What `GET /api/desk` gives. */
export interface Desk {
  /** The name of the real model, or null for the script. */
  model: string | null
  userId: UserId | null
  conversations: ThreadSummary[]
}

/** What the page suggests, and the script knows by heart. */
export const SUGGESTIONS = [
  { text: 'Where is my blanket?', shows: 'A tool with a progress bar' },
  { text: 'Open a ticket: my lamp flickers.', shows: 'A live preview, while the model writes' },
  { text: 'Is the kettle in stock?', shows: 'A slow job in the background' },
  { text: 'Refund my lamp.', shows: 'A refund that asks first' },
]
