// errors.test.ts runs this in a process with a small heap. It prints how often each outcome came.
// Alone, for longer: node --max-old-space-size=128 --import=tsx fuzz.ts RUNS SEED
import { deepStrictEqual, equal } from 'node:assert'
import fc from 'fast-check'
import { createProgressiveArgParser } from '../src/index.js'
import { observe, oracle } from './helpers.js'
import { objectText } from './json-text.js'

const [numRuns = 10_000, seed = 1] = process.argv.slice(2).map(Number)
const insertion = fc.oneof(
  fc.constantFrom('', ...'{}[]",:\\-+.eEu019tfn \n\0\ud83d\ufeff', 'null', '"a":', '\\u'),
  fc.string({ unit: 'binary', maxLength: 2 }),
  fc.constantFrom('[', '{"a":', '9', '\\', ' ', '0,').map((text) => text.repeat(1100)),
)
const mutations = fc.array(fc.tuple(fc.nat(), fc.nat(3), insertion), { minLength: 1, maxLength: 3 })
const outcomes = {}

function check(valid, edits, chunkSize) {
  const text = edits.reduce((text, [place, removed, inserted]) => {
    const at = place % (text.length + 1)
    return text.slice(0, at) + inserted + text.slice(at + removed)
  }, valid)
  const chunks = text.match(new RegExp(`.{1,${chunkSize}}`, 'gs')) ?? []
  const { value, error } = observe(chunks)
  deepStrictEqual(error ? undefined : value, oracle(text))
  deepStrictEqual(observe([text]).error, error)
  // Lenient mode accepts more, but `observe` still lets no other kind of error through.
  observe(chunks, { lenient: true })
  const outcome = error?.code ?? 'value'
  outcomes[outcome] = (outcomes[outcome] ?? 0) + 1
}

fc.assert(fc.property(objectText, mutations, fc.integer({ min: 1, max: 40 }), check), {
  numRuns,
  seed,
})

// A string kept as one node for each escape or chunk would not fit in the heap.
const length = 6_000_000
for (const chunks of [['\\n'.repeat(length)], 'x'.repeat(length)]) {
  const parser = createProgressiveArgParser()
  parser.push('{"a":"')
  for (const chunk of chunks) parser.push(chunk)
  equal(parser.push('"}')[0].value.length, length)
}

console.log(JSON.stringify(outcomes))
