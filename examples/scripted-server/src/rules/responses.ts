import {
  argumentsAreJson,
  fileRules,
  partsOf,
  textLength,
  wellFormedText,
  type InlineFile,
} from './common.js'
import { rulesFor, type Rule } from './rule.js'
import type { Schema } from './schema-nodes.js'
import { openaiSchemaRules, type SentSchema } from './schemas.js'

interface Item {
  type?: string
  id?: string
  role?: string
  call_id?: string
  name?: string
  namespace?: string
  tools?: ResponsesBody['tools']
  async?: boolean
  arguments?: string
  content?: unknown
  output?: unknown
  encrypted_content?: string | null
}

/** What the rules read of a Responses request. */
export interface ResponsesBody {
  model?: string
  input: Item[]
  store?: boolean
  previous_response_id?: string
  tools?: { type: string; name?: string; parameters?: Schema; strict?: boolean; async?: boolean }[]
  text?: { format?: Partial<SentSchema> }
}

/**
 * Ids for a reasoning item and the item after it. A real server remembers such pairs. These show
 * that they belong together, so that the rules need no memory.
 */
export function pairedIds(serial: number, prefix: 'msg' | 'fc'): [reasoning: string, next: string] {
  return [`rs_pair${serial}`, `${prefix}_pair${serial}`]
}

const ASYNC_RECORDINGS =
  'https://github.com/vllm-project/agentic-api/tree/797804e80c0f79a0747f3f804af8210e8544af47/crates/agentic-server-core/tests/cassettes/async_tools'

const pairOf = (item: Item | undefined) => /_pair(\d+)$/.exec(item?.id ?? '')?.[1]
const isReasoning = (item: Item | undefined) =>
  item?.type === 'reasoning' || (item?.type === 'item_reference' && !!item.id?.startsWith('rs_'))
const ofType = ({ input }: ResponsesBody, type: string) =>
  input.filter((item) => item.type === type)

function schemasOf(body: ResponsesBody): SentSchema[] {
  const tools = [body, ...body.input].flatMap((each) => each.tools ?? [])
  const sent = [
    ...tools.map(({ parameters, strict }) => ({ schema: parameters, strict })),
    body.text?.format ?? {},
  ]
  return sent.flatMap(({ schema, strict }) => (schema ? [{ schema, strict }] : []))
}

function isUnpaired({ input, previous_response_id }: ResponsesBody): boolean {
  const open = new Set<string | undefined>()
  // An async call may have no output, or many.
  const lasting = new Set<string | undefined>()
  for (const { type, call_id, async } of input) {
    if (type === 'function_call') (async ? lasting : open).add(call_id)
    if (type !== 'function_call_output' || lasting.has(call_id)) continue
    if (!open.delete(call_id) && !previous_response_id) return true
  }
  return open.size > 0
}

function lacksNamespace({ input }: ResponsesBody): boolean {
  const added = new Set<string | undefined>()
  return input.some(({ type, name, namespace, tools = [] }) => {
    for (const tool of tools) added.add(tool.name)
    return type === 'function_call' && added.has(name) && !namespace
  })
}

/** What OpenAI's Responses API refuses. */
export const responsesRules: Rule<ResponsesBody>[] = [
  wellFormedText,
  ...rulesFor(
    ({ input }: ResponsesBody) => input.map((item) => item.content ?? item.output),
    [textLength],
  ),
  ...rulesFor(
    (body: ResponsesBody) => ofType(body, 'function_call').map((call) => call.arguments ?? ''),
    [argumentsAreJson],
  ),
  ...rulesFor(schemasOf, openaiSchemaRules),
  {
    name: 'each call has one output after it',
    source: 'https://github.com/openclaw/openclaw/issues/9769',
    breaks: isUnpaired,
  },
  {
    name: 'reasoning comes with the item that followed it',
    source: 'https://github.com/vercel/ai/issues/7099',
    breaks: ({ input }) =>
      input.some((item, at) => {
        if (!isReasoning(item)) return false
        const next = input[at + 1]
        if (!next || next.role === 'user') return true
        // The AI SDK leaves out the id of a call, and of a message after encrypted reasoning.
        if (!next.id && (next.type === 'function_call' || item.encrypted_content)) return false
        return !!pairOf(item) && pairOf(next) !== pairOf(item)
      }),
  },
  {
    name: 'an item with an id comes with its reasoning',
    source: 'https://github.com/laravel/ai/pull/1052',
    breaks: ({ input }) =>
      input.some(
        (item, at) =>
          !isReasoning(item) && !!pairOf(item) && pairOf(input[at - 1]) !== pairOf(item),
      ),
  },
  {
    name: 'reasoning that is not stored has its encrypted content',
    source: 'https://github.com/openai/openai-agents-js/issues/546',
    breaks: ({ input, store }) =>
      store === false &&
      input.some((item) => isReasoning(item) && item.id && !item.encrypted_content),
  },
  {
    name: 'reasoning has no status',
    source: 'https://github.com/digitallyinduced/haskell-agent/pull/689',
    breaks: (body) => ofType(body, 'reasoning').some((item) => 'status' in item),
  },
  {
    name: 'an item has no created_by',
    source: 'https://github.com/openai/openai-node/pull/1794',
    breaks: ({ input }) => input.some((item) => 'created_by' in item),
  },
  ...rulesFor(
    ({ input }: ResponsesBody) =>
      input.flatMap((item) => partsOf<InlineFile>(item.content ?? item.output)),
    fileRules,
  ),
  {
    name: 'async tools need GPT-6 or later',
    source: ASYNC_RECORDINGS,
    breaks: ({ model = '', tools = [] }) =>
      /^(gpt-[1-5](?!\d)|o\d)/.test(model) && tools.some((tool) => tool.async),
  },
  {
    name: "a tool of the server's own is not async",
    source: ASYNC_RECORDINGS,
    breaks: ({ tools = [] }) =>
      tools.some((tool) => tool.async && !['function', 'custom'].includes(tool.type)),
  },
  {
    name: 'additional tools come from the developer',
    source: 'https://developers.openai.com/api/docs/guides/tools-tool-search',
    breaks: (body) => ofType(body, 'additional_tools').some(({ role }) => role !== 'developer'),
  },
  {
    name: 'a call of an additional tool has its namespace',
    source: 'https://github.com/github/copilot-cli/issues/5400',
    breaks: lacksNamespace,
  },
]
