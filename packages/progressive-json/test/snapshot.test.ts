import { deepStrictEqual } from 'node:assert'
import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import fc from 'fast-check'
import { describe, expect, test } from 'vitest'
import { createJsonParser, createProgressiveArgParser, ProgressiveJsonError } from '../src/index.js'
import { everyCut, thrownBy } from './helpers.js'
import { objectText, valueText } from './json-text.js'

const conformanceDir = process.env.FORERUN_CONFORMANCE_DIR
const forAll = (texts, check) => fc.assert(fc.property(texts, check), { seed: 1, numRuns: 200 })

function freeze(value) {
  if (typeof value === 'object' && value !== null) Object.values(value).forEach(freeze)
  return Object.freeze(value)
}

describe('a snapshot', () => {
  test('equals partial, and is never written to, also when taken in a callback', () => {
    forAll(objectText, (text) => {
      const check = () => deepStrictEqual(freeze(parser.snapshot()), parser.partial)
      const parser = createProgressiveArgParser({ onText: check, onValue: check })
      check()
      for (const char of text.split('')) {
        parser.push(char)
        check()
      }
      deepStrictEqual(parser.snapshot(), JSON.parse(text))
    })
  })

  test('shares what is closed with the one before', () => {
    const parser = createProgressiveArgParser()
    parser.push('{"meta":{"tags":["a"]},"rows":[{"id":1},{"name":"O')
    const before = parser.snapshot()
    parser.push('slo')
    const after = parser.snapshot()
    expect([before.rows[1], after.rows[1]]).toEqual([{ name: 'O' }, { name: 'Oslo' }])
    expect(after.meta).toBe(before.meta)
    expect(after.rows[0]).toBe(before.rows[0])
    parser.push('"}]}')
    expect(parser.snapshot().rows[0]).toBe(before.rows[0])
  })

  test('is the same one until more is known', () => {
    const parser = createJsonParser()
    expect(parser.snapshot()).toBeUndefined()
    parser.push('{"a":1,')
    const before = parser.snapshot()
    parser.push(' "b": 12')
    expect(parser.snapshot()).toBe(before)
  })

  test('keeps what came before a fault', () => {
    const parser = createJsonParser()
    expect(() => parser.push('[1,{"a":"x\\q')).toThrow(ProgressiveJsonError)
    expect(parser.snapshot()).toEqual([1, { a: 'x' }])
  })

  test('does not use the call stack for depth', () => {
    const parser = createJsonParser({ maxDepth: Infinity })
    parser.push('['.repeat(100_000))
    expect(parser.snapshot()).toHaveLength(1)
  })
})

describe('any root', () => {
  function expectLikeJsonParse(text) {
    const outcome = (parse, Refusal) => {
      try {
        return { value: parse() }
      } catch (error) {
        if (!(error instanceof Refusal)) throw error
      }
    }
    const expected = outcome(() => JSON.parse(text), SyntaxError)
    for (const chunks of everyCut(text)) {
      const parser = createJsonParser()
      const parse = () => {
        for (const chunk of chunks) {
          parser.push(chunk)
          freeze(parser.snapshot())
        }
        return parser.end()
      }
      deepStrictEqual(outcome(parse, ProgressiveJsonError), expected, text)
    }
  }

  test('gives the value of JSON.parse at every cut', () => {
    forAll(valueText, expectLikeJsonParse)
  })

  test.skipIf(!conformanceDir)('agrees with JSON.parse on JSONTestSuite', () => {
    const cases = JSON.parse(readFileSync(join(conformanceDir, 'json-suite', 'cases.json'), 'utf8'))
    Object.values(cases).forEach(expectLikeJsonParse)
  })

  test.each([
    ['', 'incomplete'],
    ['-', 'incomplete'],
    ['[1', 'incomplete'],
    ['"cu', 'incomplete'],
    ['1,', 'syntax'],
    ['1]', 'syntax'],
    ['1 2', 'syntax'],
    ['[] []', 'syntax'],
    ['[[]]', 'max_depth'],
  ])('%j is refused as %s', (text, code) => {
    const parser = createJsonParser({ maxDepth: 1 })
    expect(thrownBy(() => [parser.push(text), parser.end()]).code).toBe(code)
  })

  test('paths start at the root', () => {
    const calls = []
    const note = (...call) => calls.push(call)
    createJsonParser({ onText: note, onValue: note }).push('[{"a":1},2]')
    createJsonParser({ onText: note, onValue: note }).push('"text"')
    expect(calls).toEqual([
      [[0, 'a'], 1],
      [[0], { a: 1 }],
      [[1], 2],
      [[], 'text'],
    ])
  })

  test.each(['[1]', '"a"', '1', 'null'])('%s is still no arguments', (text) => {
    expect(() => createProgressiveArgParser().push(text)).toThrow('Expected "{" at offset 0')
  })
})
