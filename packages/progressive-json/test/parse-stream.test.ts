import { describe, expect, test, vi } from 'vitest'
import { parseStream } from '../src/index.js'

async function collect(snapshots) {
  const all = []
  for await (const snapshot of snapshots) all.push(snapshot)
  return all
}

/** A stream that cannot be iterated, as in Safari. With `cancel`, it stays open after its chunks. */
function streamOf(chunks, cancel) {
  const stream = new ReadableStream({
    start(controller) {
      for (const chunk of chunks) controller.enqueue(chunk)
      if (!cancel) controller.close()
    },
    cancel,
  })
  return Object.assign(stream, { [Symbol.asyncIterator]: undefined })
}

describe.each([
  ['an array', (chunks) => chunks],
  [
    'an async generator',
    async function* (chunks) {
      yield* chunks
    },
  ],
  ['a stream', (chunks) => streamOf(chunks)],
])('from %s', (_, source) => {
  test('gives a snapshot for each chunk that adds something', async () => {
    const chunks = [' ', '[{"ci', 'ty":', '"Os', 'lo"},1', '2', ']', '\n']
    expect(await collect(parseStream(source(chunks)))).toEqual([
      [{}],
      [{ city: 'Os' }],
      [{ city: 'Oslo' }],
      [{ city: 'Oslo' }, 12],
    ])
  })

  test.each([
    [['1', '2'], [12]],
    [['0', ' '], [0]],
    [['nu', 'll'], [null]],
    [
      ['"a', 'b', '"'],
      ['a', 'ab'],
    ],
  ])('%j gives %j', async (chunks, expected) => {
    expect(await collect(parseStream(source(chunks)))).toEqual(expected)
  })

  test('throws for cut text, and for text after the value', async () => {
    await expect(collect(parseStream(source(['[1'])))).rejects.toMatchObject({ code: 'incomplete' })
    await expect(collect(parseStream(source(['[]', ']'])))).rejects.toMatchObject({
      code: 'syntax',
    })
  })
})

test('takes the options of a parser', async () => {
  expect(await collect(parseStream(['"\\d"'], { lenient: true }))).toEqual(['\\d'])
})

test('reads a response through a decoder, and names that for bytes', async () => {
  const body = () => new Response('["é"]').body
  expect(await collect(parseStream(body().pipeThrough(new TextDecoderStream())))).toEqual([['é']])
  await expect(collect(parseStream(body()))).rejects.toThrow('TextDecoderStream')
})

test('leaving the loop, or bad text, cancels and frees the stream', async () => {
  const cancel = vi.fn()
  const left = streamOf(['['], cancel)
  for await (const snapshot of parseStream(left)) if (snapshot) break
  await expect(collect(parseStream(streamOf(['[}'], cancel)))).rejects.toThrow('Expected a value')
  expect([cancel.mock.calls.length, left.locked]).toEqual([2, false])
})

test('return() cancels a stream that is silent, and ends the read that waits for it', async () => {
  const cancel = vi.fn()
  const snapshots = parseStream(streamOf(['12'], cancel))
  const waiting = snapshots.next()
  await snapshots.return()
  expect([(await waiting).done, cancel.mock.calls.length]).toEqual([true, 1])
})

test('what is not a source of chunks is refused', () => {
  expect(() => parseStream(new Response('{}'))).toThrow('iterable or a ReadableStream')
})

test("a stream's error comes out as it is", async () => {
  const error = new Error('The connection broke')
  const stream = new ReadableStream({ pull: (controller) => controller.error(error) })
  await expect(collect(parseStream(stream))).rejects.toBe(error)
})
