// Temporal allows 2 MB in a payload and 4 MB in a message. The workflow uses this file too, so it
// has to run in Temporal's sandbox.

/**
 * The answer to a workflow task is one message, which repeats each of up to ten updates. If it is
 * too large, the workflow is terminated.
 */
const PIECE_BYTES = 200_000

/** The most that goes into a list which cannot be cut into pieces. It leaves room for a codec. */
const LIST_BYTES = 1_500_000

/** The size of a value as a payload. */
export function jsonBytes(value: unknown): number {
  return new TextEncoder().encode(JSON.stringify(value)).length
}

/** The part of `text` that begins at `from` and fits one piece. */
export function pieceAt(text: string, from: number): string {
  let piece = text.slice(from, from + PIECE_BYTES)
  for (let bytes; (bytes = jsonBytes(piece)) > PIECE_BYTES;) {
    piece = piece.slice(0, Math.floor(piece.length * (PIECE_BYTES / bytes) * 0.95))
  }
  return piece
}

/** The items that fit one payload together. Earlier ones come first. */
export function fitting<Item>(items: Item[]): Item[] {
  let room = LIST_BYTES
  return items.filter((item) => {
    const bytes = jsonBytes(item)
    if (bytes > room) return false
    room -= bytes
    return true
  })
}
