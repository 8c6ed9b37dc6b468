import {
  createJsonParser,
  createProgressiveArgParser,
  parseStream,
} from '@forerun/progressive-json'
import clarinet from 'clarinet'
import { parse as riverParse } from 'jsonriver'

/** Parses chunks, calls `report` along the way, and returns the value or a promise of it. */
export type Parse = (chunks: readonly string[], report: (value: unknown) => void) => unknown

/** A bare async source, cheaper than an async generator, to be fair to jsonriver. */
function asyncChunks(chunks: readonly string[]): AsyncIterable<string> {
  const iterator = chunks.values()
  return { [Symbol.asyncIterator]: () => ({ next: () => Promise.resolve(iterator.next()) }) }
}

/** clarinet only emits events, so this builds the values. */
const clarinetFields: Parse = (chunks, report) => {
  clarinet.MAX_BUFFER_LENGTH = Infinity
  const parser = clarinet.parser()
  const stack: { node: unknown[] | Record<string, unknown>; key: string }[] = []
  let root: unknown
  function add(value: unknown): void {
    const top = stack.at(-1)
    if (!top) root = value
    else if (Array.isArray(top.node)) top.node.push(value)
    else top.node[top.key] = value
    if (stack.length === 1) report(value)
  }
  parser.onopenobject = (key) => stack.push({ node: {}, key })
  parser.onopenarray = () => stack.push({ node: [], key: '' })
  parser.onkey = (key) => {
    const top = stack.at(-1)
    if (top) top.key = key
  }
  parser.onvalue = add
  parser.oncloseobject = parser.onclosearray = () => add(stack.pop()?.node)
  for (const chunk of chunks) parser.write(chunk)
  parser.close()
  return root
}

/**
 * A `fields` peer reports each top-level field's value, and the others the growing root. A `live`
 * peer changes that in place, where `snapshots` and `stream` give one that never changes.
 */
export const peers = {
  'forerun fields': (chunks, report) => {
    const parser = createProgressiveArgParser()
    for (const chunk of chunks) for (const { value } of parser.push(chunk)) report(value)
    parser.end()
    return parser.value
  },
  'clarinet fields': clarinetFields,
  // The floor: it joins the chunks, and so reports nothing before the end.
  'JSON.parse fields': (chunks, report) => {
    const root = JSON.parse(chunks.join('')) as Record<string, unknown>
    for (const value of Object.values(root)) report(value)
    return root
  },
  'forerun live': (chunks, report) => {
    const parser = createProgressiveArgParser()
    for (const chunk of chunks) {
      parser.push(chunk)
      report(parser.partial)
    }
    parser.end()
    return parser.value
  },
  'forerun snapshots': (chunks, report) => {
    const parser = createJsonParser()
    for (const chunk of chunks) {
      parser.push(chunk)
      report(parser.snapshot())
    }
    return parser.end()
  },
  'forerun stream': async (chunks, report) => {
    let root: unknown
    for await (root of parseStream(asyncChunks(chunks))) report(root)
    return root
  },
  // jsonriver has only an async interface, so its time includes its promises.
  'jsonriver live': async (chunks, report) => {
    let root: unknown
    for await (root of riverParse(asyncChunks(chunks))) report(root)
    return root
  },
} satisfies Record<string, Parse>

/** The name of a parser and the way it is used. */
export type Peer = keyof typeof peers
