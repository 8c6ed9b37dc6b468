import {
  argumentsAreJson,
  fileRules,
  isClaudeSince,
  partsOf,
  textLength,
  wellFormedText,
  type InlineFile,
} from './common.js'
import { geminiOrderRules, type GeminiTurns } from './gemini.js'
import { rulesFor, type Rule } from './rule.js'
import type { Schema } from './schema-nodes.js'
import { openaiSchemaRules, type SentSchema } from './schemas.js'

interface Message {
  role: string
  content?: unknown
  reasoning_content?: string
  tool_calls?: { id: string; function: { arguments: string }; extra_content?: unknown }[]
  tool_call_id?: string
}

/** What the rules read of a Chat Completions request. */
export interface ChatBody {
  model?: string
  messages: Message[]
  tools?: { function: { parameters?: Schema; strict?: boolean } }[]
  response_format?: { json_schema?: SentSchema }
}

function schemasOf({ tools = [], response_format }: ChatBody): SentSchema[] {
  const sent = tools.flatMap(({ function: { parameters: schema, strict } }) =>
    schema ? [{ schema, strict }] : [],
  )
  return sent.concat((response_format?.json_schema ?? []) as typeof sent)
}

function isUnpaired({ messages }: ChatBody): boolean {
  let open = new Set<string | undefined>()
  for (const { role, tool_calls = [], tool_call_id } of messages) {
    if (role === 'tool' ? !open.delete(tool_call_id) : open.size > 0) return true
    if (role !== 'tool') open = new Set(tool_calls.map(({ id }) => id))
  }
  return open.size > 0
}

const callsOf = ({ messages }: ChatBody) => messages.flatMap(({ tool_calls = [] }) => tool_calls)
const filesOf = ({ messages }: ChatBody) =>
  messages.flatMap(({ content }) =>
    partsOf<{ file?: InlineFile }>(content).flatMap(({ file }) => file ?? []),
  )
const isMistral = ({ model = '' }: ChatBody) => model.includes('stral')
const isClaude = ({ model = '' }: ChatBody) => model.includes('claude')
const endsWithAssistant = ({ messages }: ChatBody) => messages.at(-1)?.role === 'assistant'

function geminiTurnsOf({ model = '', messages }: ChatBody): GeminiTurns[] {
  const roles = { user: 'user', assistant: 'model', tool: 'result' } as const
  const turns = messages
    .filter(({ role }) => role in roles)
    .map(({ role, tool_calls: [first] = [] }) => ({
      role: roles[role as keyof typeof roles],
      hasCalls: first !== undefined,
      isSigned: first?.extra_content !== undefined,
    }))
  return model.startsWith('gemini') ? [{ model, turns }] : []
}

/** What servers of Chat Completions refuse. */
export const chatRules: Rule<ChatBody>[] = [
  wellFormedText,
  ...rulesFor(({ messages }: ChatBody) => messages.map(({ content }) => content), [textLength]),
  ...rulesFor(
    (body: ChatBody) => callsOf(body).map((call) => call.function.arguments),
    [argumentsAreJson],
  ),
  ...rulesFor(schemasOf, openaiSchemaRules),
  {
    name: 'each call has one result, right after its message',
    source: 'https://github.com/openclaw/openclaw/issues/9769',
    breaks: isUnpaired,
  },
  {
    name: 'a request for Claude 4.6 or later does not end with the assistant',
    source: 'https://github.com/livekit/agents/issues/4907',
    breaks: (body) =>
      isClaude(body) && isClaudeSince(body.model ?? '', 4.6) && endsWithAssistant(body),
  },
  {
    name: 'a text for Claude is more than white space',
    source: 'https://github.com/anomalyco/opencode/issues/31259',
    breaks: (body) =>
      isClaude(body) &&
      body.messages.some(
        ({ role, content }) =>
          role !== 'tool' && typeof content === 'string' && /^\s+$/.test(content),
      ),
  },
  {
    name: 'a request for Mistral does not end with the assistant',
    source: 'https://github.com/0xPlaygrounds/rig/pull/1130',
    breaks: (body) => isMistral(body) && endsWithAssistant(body),
  },
  {
    name: 'a user does not follow a result at Mistral',
    source: 'https://github.com/NousResearch/hermes-agent/issues/20154',
    breaks: (body) =>
      isMistral(body) &&
      body.messages.some(({ role }, at, all) => role === 'user' && all[at - 1]?.role === 'tool'),
  },
  ...rulesFor(filesOf, fileRules),
  {
    name: 'an inline file is a PDF',
    source: 'https://github.com/vercel/ai/issues/7266',
    breaks: (body) =>
      filesOf(body).some(
        ({ file_data }) => !!file_data && !file_data.startsWith('data:application/pdf;'),
      ),
  },
  {
    name: 'a result holds only text',
    source: 'openai 6.49.0, ChatCompletionToolMessageParam',
    breaks: ({ messages }) =>
      messages.some(
        ({ role, content }) =>
          role === 'tool' && partsOf(content).some(({ type }) => type !== 'text'),
      ),
  },
  ...rulesFor(geminiTurnsOf, geminiOrderRules),
  {
    name: 'a message of calls has reasoning_content at Kimi',
    source: 'https://github.com/agentscope-ai/QwenPaw/issues/433',
    breaks: ({ model = '', messages }) =>
      model.startsWith('kimi') &&
      messages.some((message) => message.tool_calls && message.reasoning_content === undefined),
  },
  {
    name: 'a message of calls has reasoning_content that is not empty at DeepSeek',
    source: 'https://github.com/NousResearch/hermes-agent/pull/17341',
    breaks: ({ model = '', messages }) =>
      model.startsWith('deepseek') &&
      messages.some((message) => message.tool_calls && !message.reasoning_content),
  },
]
