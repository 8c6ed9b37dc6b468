import { lineEndsOf, withLineEndsOf } from './line-ends.js'

/** Why an edit cannot be made, or the function that gives the file with the new text in place. */
export type Match = { problem: string } | { replace: (text: string) => string }

/** Finds the one place that an edit means. Without a `source`, the file does not exist. */
export function findMatch(source: string | undefined, oldText: string): Match {
  if (oldText === '') {
    if (!source) return { replace: (text) => text }
    return { problem: 'exists already. Give the text to replace as old_text.' }
  }
  if (source === undefined) {
    return { problem: 'does not exist. To create it, leave old_text empty.' }
  }
  // A model copies neither a file's line ends nor the way in which it composes accents.
  const { pattern, ends } = lineEndsOf(source)
  const plain = source.replace(pattern, '\n')
  const wanted = oldText.replace(pattern, '\n')
  const spellings = new Set([wanted, wanted.normalize('NFC'), wanted.normalize('NFD')])
  const places = [...spellings].flatMap((spelling) => firstTwoPlaces(plain, spelling))
  const [place] = places
  if (!place) return { problem: 'does not contain old_text. Read the file, and copy from it.' }
  if (places.some(({ start }) => start !== place.start)) {
    return { problem: 'contains old_text more than once. Include more of the lines around it.' }
  }

  const lineAt = (at: number) => plain.slice(0, at).split('\n').length - 1
  const inSource = (at: number) => at - lineAt(at) + ends.slice(0, lineAt(at)).join('').length
  const endOfLine = (line: number) => ends[line] ?? ends.at(-1) ?? '\n'
  const firstLine = lineAt(place.start)
  const replaced = plain
    .slice(place.start, place.end)
    .split('\n')
    .map((text, index) => ({ text, end: endOfLine(firstLine + index) }))
  return {
    replace: (text) =>
      source.slice(0, inSource(place.start)) +
      withLineEndsOf(replaced, text.split(pattern)) +
      source.slice(inSource(place.end)),
  }
}

function firstTwoPlaces(text: string, part: string): { start: number; end: number }[] {
  const first = text.indexOf(part)
  return [first, text.indexOf(part, first + 1)]
    .filter((start) => start >= 0)
    .map((start) => ({ start, end: start + part.length }))
}
