import { deepStrictEqual } from 'node:assert'
import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import fc from 'fast-check'
import { expect, test } from 'vitest'
import { createProgressiveArgParser } from '../src/index.js'
import { everyCut, observe, oracle } from './helpers.js'
import { objectText } from './json-text.js'

const conformanceDir = process.env.FORERUN_CONFORMANCE_DIR
const forAllObjects = (check) =>
  fc.assert(fc.property(objectText, check), { seed: 1, numRuns: 200 })

function expectLikeJsonParse(text) {
  const expected = oracle(text)
  const whole = observe([text])
  deepStrictEqual(whole.error ? undefined : whole.value, expected, text)
  if (expected) {
    deepStrictEqual(whole.partial, expected)
    deepStrictEqual(Object.keys(whole.value), Object.keys(expected))
    deepStrictEqual(Object.fromEntries(whole.fields.map((f) => [f.field, f.value])), expected)
  }
  for (const chunks of everyCut(text)) deepStrictEqual(observe(chunks), whole)
}

test('gives the values of JSON.parse, and the same events, at every cut', () => {
  forAllObjects(expectLikeJsonParse)
})

test('lenient changes nothing for valid text', () => {
  forAllObjects((text) =>
    deepStrictEqual(observe(text.split(''), { lenient: true }), observe([text])),
  )
})

test('every prefix is incomplete, and reports only what the whole text reports', () => {
  forAllObjects((text) => {
    const values = ({ events }) => events.filter((event) => 'value' in event)
    const all = values(observe([text]))
    for (let length = 0; length < text.trimEnd().length; length++) {
      const cut = observe([text.slice(0, length)])
      deepStrictEqual([cut.error?.code, cut.error?.offset], ['incomplete', length])
      deepStrictEqual(values(cut), all.slice(0, values(cut).length))
    }
  })
})

test('deltas join to their string, show in partial, and never split a surrogate pair', () => {
  forAllObjects((text) => {
    let joined = ''
    const at = (path) => path.reduce((value, key) => value[key], parser.partial)
    const parser = createProgressiveArgParser({
      onText(path, delta) {
        expect(delta).not.toBe('')
        expect(joined.slice(-1) + delta[0]).not.toMatch(/[\ud800-\udbff][\udc00-\udfff]/)
        joined += delta
        expect(at(path)).toBe(joined)
      },
      onValue(path, value) {
        expect(joined).toBe(typeof value === 'string' ? value : '')
        expect(at(path)).toBe(value)
        joined = ''
      },
    })
    for (const char of text.split('')) parser.push(char)
  })
})

test('never writes to a completed value, or to a path that it handed out', () => {
  forAllObjects((text) => {
    const parser = createProgressiveArgParser({
      onText: (path) => Object.freeze(path),
      onValue: (path, value) => [path, value].forEach(Object.freeze),
    })
    for (const char of text.split('')) parser.push(char)
    deepStrictEqual(parser.value, JSON.parse(text))
  })
})

test.each([1, 7, 4095, 4096, 4097, 100_000])(
  'reads long keys and strings in chunks of %i',
  (size) => {
    const long = 'line "one"\n😀\u0001 and a longer run of plain text '.repeat(500)
    const text = JSON.stringify({ [long]: long, after: 'short' })
    const { value, events } = observe(text.match(new RegExp(`.{1,${size}}`, 'g')))
    expect(value).toEqual({ [long]: long, after: 'short' })
    expect(events[0]).toEqual({ path: [long], text: long })
  },
)

test.skipIf(!conformanceDir)('agrees with JSON.parse on JSONTestSuite, at every cut', () => {
  const file = join(conformanceDir, 'json-suite', 'cases.json')
  const cases = Object.values(JSON.parse(readFileSync(file, 'utf8')))
  expect(cases.length).toBeGreaterThan(200)
  for (const text of cases) {
    expectLikeJsonParse(`{"v":${text}}`)
    expectLikeJsonParse(text)
  }
})
