import fc from 'fast-check'

// These build text rather than values, to reach what JSON.stringify never writes: spacing,
// repeated keys, needless escapes and every spelling of a number.

const space = fc.constantFrom('', '', '', ' ', '\n', '\r\n', '\t ')
const padded = (text) => fc.tuple(space, text, space).map((parts) => parts.join(''))
const list = (item, open, close) =>
  fc
    .tuple(fc.array(item, { maxLength: 4 }), space)
    .map(([items, gap]) => open + items.join(',') + gap + close)

const piece = fc.oneof(
  fc.string({ unit: 'binary', maxLength: 3 }).map((text) => JSON.stringify(text).slice(1, -1)),
  fc.nat(0xffff).map((code) => `\\u${code.toString(16).padStart(4, '0')}`),
  fc.constantFrom('plain text', '{', '}', '[', ']', ',', ':', 'é', '日本', '\u2028', '\x7f'),
  fc.constantFrom('\\"', '\\\\', '\\/', '\\b', '\\f', '\\n', '\\r', '\\t'),
  fc.constantFrom('😀', '\\uD83D\\uDE00', '\\ud83d', '\\ude00', '\ud83d', '\ude00'),
)
const string = fc.array(piece, { maxLength: 4 }).map((pieces) => `"${pieces.join('')}"`)
const number = fc.stringMatching(/^-?(0|[1-9]\d{0,20})(\.\d{1,20})?([eE][+-]?\d{1,3})?$/)
const key = fc.oneof(string, fc.constantFrom('"a"', '"0"', '"__proto__"', '"toString"'))

const grammar = fc.letrec((tie) => ({
  value: fc.oneof(
    { maxDepth: 3 },
    string,
    number,
    fc.constantFrom('true', 'false', 'null'),
    tie('array'),
    tie('object'),
  ),
  array: list(padded(tie('value')), '[', ']'),
  object: list(
    fc.tuple(padded(key), padded(tie('value'))).map((member) => member.join(':')),
    '{',
    '}',
  ),
}))

/** The text of a valid JSON object. */
export const objectText = padded(grammar.object)

/** The text of any valid JSON value. */
export const valueText = padded(grammar.value)
