import { createJsonParser } from './parser.js'
import type { ProgressiveArgParserOptions, Snapshot } from './types.js'

/**
 * Gives a snapshot after each chunk that adds to a JSON value, and the whole value last. It throws
 * if the text is bad or cut. A failure, or leaving the loop, cancels the source. `T` is taken on trust.
 */
export async function* parseStream<T = unknown>(
  chunks: Iterable<string> | AsyncIterable<string> | ReadableStream<string>,
  options?: ProgressiveArgParserOptions,
): AsyncGenerator<Snapshot<T>, void> {
  const parser = createJsonParser<T>(options)
  let last: Snapshot<T> | undefined
  for await (const chunk of isStream(chunks) ? readAll(chunks) : chunks) {
    parser.push(chunk)
    const snapshot = parser.snapshot()
    if (snapshot !== last) yield (last = snapshot as Snapshot<T>)
  }
  const value = parser.end()
  // Only the end of the text completes a number that stands alone.
  if (last === undefined) yield value as Snapshot<T>
}

function isStream(chunks: unknown): chunks is ReadableStream<string> {
  return typeof (chunks as Partial<ReadableStream> | undefined)?.getReader === 'function'
}

/** Safari cannot iterate over a stream. */
async function* readAll(stream: ReadableStream<string>): AsyncGenerator<string, void> {
  const reader = stream.getReader()
  try {
    for (let next = await reader.read(); !next.done; next = await reader.read()) yield next.value
  } finally {
    // This does nothing to a stream that has ended, and rejects with the error of one that failed.
    await reader.cancel().finally(() => reader.releaseLock())
  }
}
