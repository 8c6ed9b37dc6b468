import { createJsonParser } from './parser.js'
import type { ProgressiveArgParserOptions, Snapshot } from './types.js'

/** Text that arrives in pieces. */
export type TextChunks = Iterable<string> | AsyncIterable<string> | ReadableStream<string>

/**
 * Gives a snapshot after each chunk that adds to a JSON value, and the whole value last. It throws
 * if the text is bad or cut. A failure, or leaving the loop, cancels the source. `T` is taken on trust.
 */
export function parseStream<T = unknown>(
  chunks: TextChunks,
  options?: ProgressiveArgParserOptions,
): AsyncIterableIterator<Snapshot<T>> {
  const parser = createJsonParser<T>(options)
  const source = iterate(chunks)
  let last: Snapshot<T> | undefined
  let isOver = false as boolean

  async function stop(): Promise<IteratorReturnResult<undefined>> {
    const wasOver = isOver
    isOver = true
    if (!wasOver) await source.return?.()
    return { done: true, value: undefined }
  }

  // An async generator is slower, and could not be stopped while it waits for a chunk.
  async function next(): Promise<IteratorResult<Snapshot<T>>> {
    try {
      for (;;) {
        const chunk = isOver ? undefined : await source.next()
        if (isOver || !chunk) break
        if (chunk.done) {
          parser.end()
          await stop()
        } else parser.push(chunk.value)
        const value = parser.snapshot()
        if (value !== undefined && value !== last) return { done: false, value: (last = value) }
      }
    } catch (error) {
      // As in `for await`, the first error is the one that counts.
      await stop().catch(() => {})
      throw error
    }
    return { done: true, value: undefined }
  }

  return {
    next,
    return: stop,
    [Symbol.asyncIterator]() {
      return this
    },
  }
}

function iterate(chunks: TextChunks): Iterator<string> | AsyncIterator<string> {
  const source = Object(chunks) as TextChunks & object
  if ('getReader' in source) return readFrom(source.getReader())
  if (Symbol.asyncIterator in source) return source[Symbol.asyncIterator]()
  if (Symbol.iterator in source) return source[Symbol.iterator]()
  throw new TypeError('Expected an iterable or a ReadableStream of text')
}

/** Not every browser can iterate over a stream. */
function readFrom(reader: ReadableStreamDefaultReader<string>): AsyncIterator<string> {
  return {
    next: () => reader.read() as Promise<IteratorResult<string>>,
    async return() {
      await reader.cancel().finally(() => reader.releaseLock())
      return { done: true, value: undefined }
    },
  }
}
