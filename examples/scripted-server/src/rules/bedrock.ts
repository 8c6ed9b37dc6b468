import { isClaudeSince, wellFormedText } from './common.js'
import { repeats, type Rule } from './rule.js'

interface Block {
  text?: string
  document?: unknown
  toolUse?: { toolUseId: string }
  toolResult?: { toolUseId: string; content?: Block[] }
}

/** What the rules read of a request to Bedrock's Converse API. */
export interface ConverseBody {
  model: string
  messages: { role: string; content: Block[] }[]
  toolConfig?: unknown
}

const isClaude = ({ model }: ConverseBody) => model.includes('claude')
const blocksOf = ({ messages }: ConverseBody) => messages.flatMap(({ content }) => content)
const has = (blocks: Block[], key: keyof Block) => blocks.some((block) => key in block)
const idsOf = (blocks: Block[] = [], key: 'toolUse' | 'toolResult') =>
  blocks.flatMap((block) => block[key]?.toolUseId ?? [])

/** What Bedrock's Converse API refuses. */
export const converseRules: Rule<ConverseBody>[] = [
  wellFormedText,
  {
    name: 'a conversation starts with the user, and roles take turns',
    source: 'https://github.com/langgenius/dify/issues/9294',
    breaks: ({ messages }) =>
      messages.some(({ role }, at) => role !== (at % 2 === 0 ? 'user' : 'assistant')),
  },
  {
    name: 'each call has an id of its own, and one result in the next message',
    source: 'https://github.com/anthropics/claude-code/issues/1956',
    breaks: (body) =>
      repeats(idsOf(blocksOf(body), 'toolUse')) ||
      [...body.messages, undefined].some(
        (message, at) =>
          idsOf(message?.content, 'toolResult').join() !==
          idsOf(body.messages[at - 1]?.content, 'toolUse').join(),
      ),
  },
  {
    name: 'a request with calls has tools',
    source: 'https://github.com/vxcontrol/pentagi/pull/196',
    breaks: (body) => has(blocksOf(body), 'toolUse') && !body.toolConfig,
  },
  {
    name: 'a text is more than white space, also in a result',
    source: 'https://github.com/NousResearch/hermes-agent/pull/55093',
    breaks: (body) =>
      blocksOf(body)
        .flatMap((block) => block.toolResult?.content ?? block)
        .some(({ text }) => text?.trim() === ''),
  },
  {
    name: 'a document has a text beside it',
    source: 'https://github.com/archestra-ai/archestra/pull/4220',
    breaks: ({ messages }) =>
      messages.some(({ content }) => has(content, 'document') && !has(content, 'text')),
  },
  {
    name: 'a message with results holds no text, except for Claude',
    source: 'https://github.com/strands-agents/harness-sdk/issues/1223',
    breaks: (body) =>
      !isClaude(body) &&
      body.messages.some(({ content }) => has(content, 'toolResult') && has(content, 'text')),
  },
  {
    name: 'a request for Claude 4.6 or later does not end with the assistant',
    source: 'https://github.com/livekit/agents/issues/4907',
    breaks: (body) =>
      isClaude(body) &&
      isClaudeSince(body.model, 4.6) &&
      body.messages.at(-1)?.role === 'assistant',
  },
]
