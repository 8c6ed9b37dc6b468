/** A tool call as Chat Completions writes it. */
export interface WireCall {
  id: string
  type: 'function'
  function: { name: string; arguments: string }
}

/** A delta, and how many tokens the turn has used once it is sent. */
interface TimedDelta {
  tokens: number
  delta: object
}

/** Cuts a message into Chat Completions deltas. The role and the calls' headers cost no tokens. */
export function* toDeltas(
  text: string,
  calls: readonly WireCall[],
  { charsPerToken, argumentsInOnePiece }: { charsPerToken: number; argumentsInOnePiece: boolean },
): Generator<TimedDelta> {
  let tokens = 0
  yield { tokens, delta: { role: 'assistant', content: null } }
  for (const content of split(text, charsPerToken)) yield { tokens: ++tokens, delta: { content } }

  for (const [index, call] of calls.entries()) {
    const pieces = split(call.function.arguments, charsPerToken)
    if (argumentsInOnePiece) {
      tokens += [...pieces].length
      yield { tokens, delta: { tool_calls: [{ index, ...call }] } }
      continue
    }
    const header = { index, ...call, function: { name: call.function.name, arguments: '' } }
    yield { tokens, delta: { tool_calls: [header] } }
    for (const piece of pieces) {
      yield { tokens: ++tokens, delta: { tool_calls: [{ index, function: { arguments: piece } }] } }
    }
  }
}

/** Cuts by code point, as a real server never splits a surrogate pair. */
function* split(text: string, size: number): Generator<string> {
  const chars = Array.from(text)
  for (let at = 0; at < chars.length; at += size) yield chars.slice(at, at + size).join('')
}
