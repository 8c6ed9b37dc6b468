/** How much work a JSON text would be to parse. */
interface JsonSize {
  values: number
  depth: number
}

/**
 * Measures JSON text without building it, since a parser spends its time and memory before it can
 * refuse. For text that is not JSON, it counts at least what a parser would build before it failed.
 */
export function measureJson(text: string): JsonSize {
  const size = { values: 1, depth: 0 }
  let level = 0
  let inString = false
  let justOpened = false
  for (let at = 0; at < text.length; at++) {
    const character = text.charAt(at)
    if (inString) {
      if (character === '\\') at++
      else inString = character !== '"'
    } else if (character > ' ') {
      const closes = character === ']' || character === '}'
      // Each value below the root follows an opening bracket or a comma.
      if (character === ',' || (justOpened && !closes)) size.values++
      justOpened = character === '[' || character === '{'
      if (justOpened) size.depth = Math.max(size.depth, ++level)
      if (closes) level--
      inString = character === '"'
    }
  }
  return size
}
