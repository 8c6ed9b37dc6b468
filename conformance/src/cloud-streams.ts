// A scripted turn in the APIs that only the AI SDK's providers speak.
import { EventStreamCodec } from '@smithy/eventstream-codec'
import type { Turn } from './scripted-model.js'
import { sse } from './server.js'

/** A call as Gemini sends it. It has no broken JSON, so only a call that hangs has half its arguments. */
function functionCall(
  { id, name, args }: { id: string; name: string; args: string },
  hangs: boolean,
) {
  if (args.endsWith('}')) return { id, name, args: JSON.parse(args) as object }
  if (!hangs) return { id, name, args: {} }
  const partialArgs = Array.from(
    args.matchAll(/"(\w+)":"([^"]*)("?)/g),
    ([, key = '', stringValue, quote]) => ({
      jsonPath: `$.${key}`,
      stringValue,
      willContinue: !quote,
    }),
  )
  return { id, name, partialArgs, willContinue: true }
}

/** Gemini's own API. */
export function asGemini({ thinks, text, calls = [], end }: Turn, hangs: boolean): string {
  const chunk = (parts: object[], rest?: object) => ({
    candidates: [{ content: { role: 'model', parts }, ...rest }],
  })
  const parts = [
    ...(thinks ? [{ text: 'Hm.', thought: true }] : []),
    ...(text ? [{ text }] : []),
    ...calls.map((call, at) => ({
      functionCall: functionCall(call, hangs && at === calls.length - 1),
      ...(at === 0 && { thoughtSignature: 'c2ln' }),
    })),
  ]
  const last = {
    ...chunk([], { finishReason: end ? 'MAX_TOKENS' : 'STOP' }),
    usageMetadata: { promptTokenCount: 1, candidatesTokenCount: 1 },
  }
  return sse(...parts.map((part) => chunk([part])), ...(end === 'drop' ? [] : [last]))
}

const codec = new EventStreamCodec(
  (bytes) => Buffer.from(bytes).toString(),
  (text) => Buffer.from(text),
)

/** Bedrock's Converse API, in its binary frames. */
export function asConverse({ thinks, text, calls = [], end }: Turn, hangs: boolean): Buffer {
  const events: [type: string, body: object][] = [['messageStart', { role: 'assistant' }]]
  let contentBlockIndex = 0
  const add = (start: object | undefined, ...deltas: object[]) => {
    if (start) events.push(['contentBlockStart', { contentBlockIndex, start }])
    for (const delta of deltas) events.push(['contentBlockDelta', { contentBlockIndex, delta }])
    events.push(['contentBlockStop', { contentBlockIndex: contentBlockIndex++ }])
  }
  if (thinks) {
    add(
      undefined,
      { reasoningContent: { text: 'Hm.' } },
      { reasoningContent: { signature: 'c2ln' } },
    )
  }
  if (text) add(undefined, { text })
  for (const { id, name, args } of calls) {
    add({ toolUse: { toolUseId: id, name } }, { toolUse: { input: args } })
  }
  // The last block is still being written.
  if (hangs) events.pop()
  if (end !== 'drop') {
    const stopReason = end ? 'max_tokens' : calls.length > 0 ? 'tool_use' : 'end_turn'
    const usage = { inputTokens: 1, outputTokens: 1, totalTokens: 2 }
    events.push(['messageStop', { stopReason }], ['metadata', { usage }])
  }
  const frames = events.map(([type, body]) =>
    codec.encode({
      headers: {
        ':message-type': { type: 'string', value: 'event' },
        ':event-type': { type: 'string', value: type },
      },
      body: Buffer.from(JSON.stringify(body)),
    }),
  )
  return Buffer.concat(frames)
}
