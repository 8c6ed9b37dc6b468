import { createHash } from 'node:crypto'
import { isClaudeSince, wellFormedText } from './common.js'
import { asyncRules } from './messages-async.js'
import { allBlocks, blocksOf, ofType, type Block, type MessagesBody } from './messages-body.js'
import { deferredRules, toolsSeenIn } from './messages-deferred.js'
import { serverToolRules } from './messages-server-tools.js'
import { repeats, rulesFor, type Rule } from './rule.js'
import { anthropicSchemaRules } from './schemas.js'
import { anthropicStrictRules } from './strict-schemas.js'

const IMAGE_STARTS = { 'image/png': 'iVBORw0KGg', 'image/jpeg': '/9j/', 'image/gif': 'R0lGOD' }
const OTHER_MAKER = /^(deepseek|kimi)/
const BOUND = 'bound:'
const PRESERVED_THINKING =
  'https://platform.claude.com/docs/en/build-with-claude/preserved-thinking'

/** A signature for thinking that opens the answer to `body`. Only such a one is checked. */
export function signThinking(body: MessagesBody): string {
  const prefix = JSON.stringify(
    [body.system, toolsSeenIn(body), body.messages],
    (key, value: unknown) => (key === 'cache_control' ? undefined : value),
  )
  return BOUND + createHash('sha256').update(prefix).digest('base64url')
}

/** A call with a `running` result may have more, which follow those of the calls just made. */
function isUnpaired({ messages }: MessagesBody): boolean {
  let calls: Block[] = []
  const running = new Set<string | undefined>()
  for (const blocks of messages.map(blocksOf)) {
    const first = blocks.slice(0, calls.length).map((block) => block.tool_use_id)
    if (calls.some(({ id }) => !first.includes(id))) return true
    for (const [at, { type, tool_use_id, status }] of blocks.entries()) {
      if (type !== 'tool_result') continue
      const followsResults = at === 0 || blocks[at - 1]?.type === 'tool_result'
      if (at >= calls.length && !(running.delete(tool_use_id) && followsResults)) return true
      if (status === 'running') running.add(tool_use_id)
    }
    calls = ofType(blocks, 'tool_use')
  }
  return calls.length > 0
}

/**
 * The server takes up a turn that paused for its own tools or after a compaction, which is no
 * prefill (@anthropic-ai/sdk 1.25.0, UNFINISHED_STOP_REASONS).
 */
function endsWithPrefill({ messages }: MessagesBody): boolean {
  const last = messages.at(-1)
  if (last?.role !== 'assistant') return false
  const types = blocksOf(last).map(({ type }) => type)
  return types.at(-1) !== 'compaction' && !types.some((type) => type.includes('tool'))
}

function hasStaleThinking(body: MessagesBody): boolean {
  return body.messages.some((message, at) =>
    blocksOf(message).some(
      ({ signature }) =>
        signature?.startsWith(BOUND) &&
        signature !== signThinking({ ...body, messages: body.messages.slice(0, at) }),
    ),
  )
}

/** What Anthropic's Messages API refuses. */
export const messagesRules: Rule<MessagesBody>[] = [
  wellFormedText,
  ...rulesFor(
    ({ model, tools = [] }: MessagesBody) =>
      (OTHER_MAKER.test(model) ? [] : tools).flatMap(({ input_schema: schema, strict }) =>
        schema ? [{ schema, strict }] : [],
      ),
    anthropicSchemaRules,
  ),
  ...rulesFor(({ tools = [], output_config }: MessagesBody) => {
    const strict = tools.flatMap((tool) => (tool.strict && tool.input_schema) || [])
    return [{ tools: strict, all: strict.concat(output_config?.format?.schema ?? []) }]
  }, anthropicStrictRules),
  {
    name: 'each call has one result, at the start of the next message',
    source: 'https://github.com/anthropics/claude-code/issues/1956',
    breaks: isUnpaired,
  },
  {
    name: 'the id of a call is a plain word',
    source: 'https://github.com/HKUDS/nanobot/pull/4356',
    breaks: (body) =>
      !OTHER_MAKER.test(body.model) &&
      ofType(allBlocks(body), 'tool_use').some(({ id = '' }) => !/^[\w-]+$/.test(id)),
  },
  {
    name: 'no two calls have one id',
    source: 'https://github.com/anomalyco/opencode/issues/1279',
    breaks: (body) => repeats(ofType(allBlocks(body), 'tool_use').map(({ id }) => id)),
  },
  {
    name: 'a request for Claude 4.6 or later does not end with the assistant',
    source: 'https://github.com/livekit/agents/issues/4907',
    breaks: (body) =>
      !OTHER_MAKER.test(body.model) && isClaudeSince(body.model, 4.6) && endsWithPrefill(body),
  },
  {
    // The adapters know the refusal by these words.
    name: 'no thinking block is bound to a different conversation',
    source: PRESERVED_THINKING,
    breaks: (body) =>
      !OTHER_MAKER.test(body.model) && isClaudeSince(body.model, 5.1) && hasStaleThinking(body),
  },
  {
    name: 'a message has content, and a text is more than white space',
    source: 'https://github.com/anthropics/claude-code/issues/23440',
    breaks: (body) =>
      body.messages.some((message) => blocksOf(message).length === 0) ||
      ofType(allBlocks(body), 'text').some(({ text }) => !text?.trim()),
  },
  ...rulesFor(
    (body: MessagesBody) => ofType(allBlocks(body), 'image').map(({ source }) => source ?? {}),
    [
      {
        name: 'an image is a JPEG, PNG, GIF or WebP',
        source: '@anthropic-ai/sdk 1.25.0, Base64ImageSource',
        breaks: ({ media_type }) =>
          !!media_type && !/^image\/(jpeg|png|gif|webp)$/.test(media_type),
      },
      {
        name: 'an image has at most 10 MB of base64',
        source: 'https://github.com/can1357/oh-my-pi/pull/10633',
        breaks: ({ data = '' }) => data.length > 10_485_760,
      },
      {
        name: "an image's bytes are of its type",
        source: 'https://platform.claude.com/docs/en/build-with-claude/vision',
        breaks: ({ data = '', media_type }) =>
          Object.entries(IMAGE_STARTS).some(
            ([type, start]) => data.startsWith(start) && type !== media_type,
          ),
      },
    ],
  ),
  {
    name: 'a document in base64 is a PDF',
    source: '@anthropic-ai/sdk 1.25.0, Base64PDFSource',
    breaks: (body) =>
      ofType(allBlocks(body), 'document').some(
        ({ source }) => source?.type === 'base64' && source.media_type !== 'application/pdf',
      ),
  },
  ...asyncRules,
  ...serverToolRules,
  {
    name: 'cache_control is on a block, and not on the request, at Bedrock',
    source: 'https://github.com/UKGovernmentBEIS/inspect_ai/pull/3851',
    breaks: ({ model, cache_control }) => model.includes('anthropic.') && !!cache_control,
  },
  {
    name: 'a message of calls has thinking at DeepSeek and Kimi',
    source: 'https://github.com/QwenLM/qwen-code/pull/3788',
    breaks: ({ model, messages }) =>
      OTHER_MAKER.test(model) &&
      messages
        .map(blocksOf)
        .some(
          (blocks) =>
            ofType(blocks, 'tool_use').length > 0 && ofType(blocks, 'thinking').length === 0,
        ),
  },
  ...deferredRules,
]
