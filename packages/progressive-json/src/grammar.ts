/** Where the parser is, and what may come there. The texts go into error messages. */
export const EXPECTED = {
  rootObject: '"{"',
  firstKey: 'a quoted key or "}"',
  key: 'a quoted key',
  colon: '":"',
  firstItem: 'a value or "]"',
  value: 'a value',
  afterMember: '"," or "}"',
  afterItem: '"," or "]"',
  done: 'the end of the text',
  string: 'string content or a closing quote',
  escape: 'one of " \\ / b f n r t u after a backslash',
  unicode: 'four hex digits after \\u',
  number: 'a digit',
  literal: 'true, false or null',
}

/** A state of the parser. */
export type State = keyof typeof EXPECTED

/** The part of a number that was read last. */
export type NumberPart =
  'start' | 'minus' | 'zero' | 'integer' | 'point' | 'fraction' | 'e' | 'sign' | 'exponent'

/** The part that `char` takes a number to, or `undefined` if `char` cannot go on with it. */
export function nextNumberPart(part: NumberPart, char: string): NumberPart | undefined {
  if (char >= '0' && char <= '9') {
    if (part === 'start' || part === 'minus') return char === '0' ? 'zero' : 'integer'
    if (part === 'point') return 'fraction'
    if (part === 'e' || part === 'sign') return 'exponent'
    return part === 'zero' ? undefined : part
  }
  if (part === 'start') return char === '-' ? 'minus' : undefined
  if (part === 'e') return char === '-' || char === '+' ? 'sign' : undefined
  const inInteger = part === 'zero' || part === 'integer'
  if (char === '.') return inInteger ? 'point' : undefined
  if (char === 'e' || char === 'E') return inInteger || part === 'fraction' ? 'e' : undefined
  return undefined
}

/** Whether a number may end after this part. */
export function canEndNumber(part: NumberPart): boolean {
  return part === 'integer' || part === 'fraction' || part === 'zero' || part === 'exponent'
}

/** What a backslash and `char` stand for, or `undefined` if that is no two-character escape. */
export function unescape(char: string): string | undefined {
  return '"\\/\b\f\n\r\t'['"\\/bfnrt'.indexOf(char)]
}

/** Whether JSON allows `char` between tokens. */
export function isWhitespace(char: string): boolean {
  return char === ' ' || char === '\n' || char === '\r' || char === '\t'
}

/** Where the plain string content from `start` ends: at a quote, backslash or control character. */
export function endOfPlainText(chunk: string, start: number): number {
  let at = start
  for (; at < chunk.length; at++) {
    const code = chunk.charCodeAt(at)
    if (code === 0x22 || code === 0x5c || code < 0x20) break
  }
  return at
}

/** Names a character for a message. Only printable ASCII is shown as it is. */
export function describe(char: string): string {
  if (char >= ' ' && char <= '~') return JSON.stringify(char)
  return `U+${char.charCodeAt(0).toString(16).toUpperCase().padStart(4, '0')}`
}
