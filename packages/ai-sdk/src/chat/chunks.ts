import type { DynamicToolUIPart, ReasoningUIPart, TextUIPart, UIMessageChunk } from 'ai'
import { isSame } from './json.js'
import type { Part } from './message.js'

type Words = TextUIPart | ReasoningUIPart

/**
 * The chunks that make a page's part `after`, or nothing if the protocol has none that do. Without
 * `before`, they add the part. `at` is its index in the message.
 */
export function chunksFor(
  before: Part | undefined,
  after: Part,
  at: number,
): UIMessageChunk[] | undefined {
  if (isSame(before, after)) return []
  if (before && (before.type !== after.type || idOf(before) !== idOf(after))) return undefined
  switch (after.type) {
    case 'text':
    case 'reasoning':
      return wordChunks(before as Words | undefined, after, idOf(after) ?? String(at))
    case 'dynamic-tool':
      return toolChunks(before as DynamicToolUIPart | undefined, after)
    case 'file':
      return before ? undefined : [after]
    case 'data-progress':
      return [after]
  }
}

function idOf(part: Part): string | undefined {
  if (part.type === 'dynamic-tool') return part.toolCallId
  return 'id' in part ? part.id : undefined
}

function wordChunks(before: Words | undefined, after: Words, id: string) {
  if (before && (before.state === 'done' || !after.text.startsWith(before.text))) return undefined
  const { type } = after
  const delta = after.text.slice(before?.text.length)
  const chunks: UIMessageChunk[] = before ? [] : [{ type: `${type}-start`, id }]
  if (delta) chunks.push({ type: `${type}-delta`, id, delta })
  if (after.state === 'done') chunks.push({ type: `${type}-end`, id })
  return chunks
}

function toolChunks(before: DynamicToolUIPart | undefined, after: DynamicToolUIPart) {
  // No chunk takes an approval off a part.
  if (before?.approval) return undefined
  const { toolCallId, toolName, input } = after
  const call = { toolCallId, toolName, dynamic: true, providerExecuted: true }
  const chunks: UIMessageChunk[] = []
  if (after.state === 'input-streaming') {
    if (before && before.state !== 'input-streaming') return undefined
    const [sent, text] = [before?.rawInput ?? '', after.rawInput ?? '']
    if (!text.startsWith(sent) || (before && before.toolName !== toolName)) return undefined
    if (!before) chunks.push({ type: 'tool-input-start', ...call })
    const inputTextDelta = text.slice(sent.length)
    if (inputTextDelta) chunks.push({ type: 'tool-input-delta', toolCallId, inputTextDelta })
    return chunks
  }

  const hasInput =
    before?.state === 'input-available' &&
    before.toolName === toolName &&
    isSame(before.input, input)
  if (!hasInput) chunks.push({ type: 'tool-input-available', ...call, input })
  const approvalId = after.approval?.id ?? ''
  if (after.approval) chunks.push({ type: 'tool-approval-request', toolCallId, approvalId })
  if (after.state === 'output-denied') {
    chunks.push({ type: 'tool-approval-response', approvalId, approved: false })
    chunks.push({ type: 'tool-output-denied', toolCallId })
  } else if (after.state === 'output-error') {
    chunks.push({ type: 'tool-output-error', toolCallId, errorText: after.errorText })
  } else if (after.state === 'output-available') {
    chunks.push({ type: 'tool-output-available', toolCallId, output: after.output })
  }
  return chunks
}
