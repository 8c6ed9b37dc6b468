// Deterministic tool-call arguments. Every text is ASCII, so its length is also its size in bytes.

/** Returns `next(n)`, which gives a seeded integer in [0, n). */
function seeded(seed: number): (n: number) => number {
  let state = seed
  return (n) => {
    state = (Math.imul(state, 1664525) + 1013904223) >>> 0
    return Math.floor((state / 2 ** 32) * n)
  }
}

const WORDS = (
  'user order cache token stream buffer result config request handler ' +
  'index value parse retry client session limit queue event path'
).split(' ')

/** Makes items until their JSON takes `size` characters. */
function fill<T>(size: number, item: (index: number) => T, overhead: number): T[] {
  const items: T[] = []
  for (let length = 0; length < size;) {
    const next = item(items.length)
    items.push(next)
    length += JSON.stringify(next).length + overhead
  }
  return items
}

function writeFile(size: number): object {
  const next = seeded(1)
  const word = () => WORDS[next(WORDS.length)] ?? ''
  const lines = [
    () => `import { ${word()} } from "./${word()}.js";`,
    () => `export function ${word()}${next(1000)}(${word()}, ${word()}) {`,
    () => `  const ${word()} = await ${word()}.get("${word()}", [${next(100)}]);`,
    () => `  if (!${word()}) throw new Error("missing ${word()}");`,
    () => `  // Keep the ${word()} until the ${word()} is done.`,
    () => `\treturn ${word()}.split(/\\s+/).join("\\n");`,
    () => '}',
    () => '',
  ]
  const content = fill(size, () => `${lines[next(lines.length)]?.() ?? ''}\n`, -2).join('')
  return { path: 'src/generated.ts', content, overwrite: true }
}

function recordMaker(): (id: number) => object {
  const next = seeded(2)
  const word = () => WORDS[next(WORDS.length)] ?? ''
  return (id) => ({
    id,
    name: `${word()} ${word()}`,
    ok: next(2) === 1,
    tags: [word(), word()],
    meta: { score: next(10000) / 100, ref: next(4) ? next(1000) : null },
  })
}

/** The four sets of arguments on which parsers are compared. */
export const workloads = {
  small: (): object => ({
    query: 'incremental JSON parser for tool calls',
    limit: 10,
    filters: { lang: 'en', sites: ['docs', 'blog'] },
    safe: true,
  }),
  file100k: (): object => writeFile(100_000),
  file1m: (): object => writeFile(1_000_000),
  records: (): object => {
    const rows = [...Array(2000).keys()].map(recordMaker())
    return { table: 'items', rows, upsert: false }
  },
}

/** Arguments of about `size` characters: one long string, one long array, or many fields. */
export const shapes = {
  string: writeFile,
  array: (size: number): object => ({ rows: fill(size, recordMaker(), 1) }),
  object: (size: number): object => {
    const next = seeded(4)
    const word = () => WORDS[next(WORDS.length)] ?? ''
    const entry = (index: number): [string, string] => [
      `${word()}_${String(index).padStart(6, '0')}`,
      `${word()} ${word()}`,
    ]
    return Object.fromEntries(fill(size, entry, -1))
  },
}

/** The name of a workload. */
export type Workload = keyof typeof workloads
/** The name of a shape. */
export type Shape = keyof typeof shapes

/** Cuts text into chunks of 1 to 7 characters, 4 on average, also inside escapes. */
export function tokenChunks(text: string): string[] {
  const next = seeded(3)
  const chunks: string[] = []
  for (let at = 0; at < text.length;) chunks.push(text.slice(at, (at += 1 + next(7))))
  // Real deltas come out of JSON.parse of a server event. This gives the same kind of string.
  return JSON.parse(JSON.stringify(chunks)) as string[]
}
