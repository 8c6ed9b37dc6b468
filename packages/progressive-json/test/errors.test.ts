import { execFile } from 'node:child_process'
import { promisify } from 'node:util'
import { describe, expect, test } from 'vitest'
import { createProgressiveArgParser, ProgressiveJsonError } from '../src/index.js'
import { everyCut, observe, thrownBy } from './helpers.js'

function expectStopped(parser, error) {
  expect(thrownBy(() => parser.push('}'))).toBe(error)
  expect(thrownBy(() => parser.end())).toBe(error)
}

describe('bad text', () => {
  test.each([
    ['[1]', 0, '"{"', '"["'],
    ['\ufeff{}', 0, '"{"', 'U+FEFF'],
    ['{a:1}', 1, 'a quoted key or "}"', '"a"'],
    ['{"a":1,}', 7, 'a quoted key', '"}"'],
    ['{"a" 1}', 5, '":"', '"1"'],
    ['{"a":}', 5, 'a value', '"}"'],
    ['{"a":[,', 6, 'a value or "]"', '","'],
    ['{"a":[1}', 7, '"," or "]"', '"}"'],
    ['{"a":01}', 6, '"," or "}"', '"1"'],
    ['{"a":1.}', 7, 'a digit', '"}"'],
    ['{"a":nul}', 8, 'true, false or null', '"}"'],
    ['{"a":"\x1b"}', 6, 'string content or a closing quote', 'U+001B'],
    ['{"a":"\\d"}', 7, 'one of " \\ / b f n r t u after a backslash', '"d"'],
    ['{"a":"\\u00g"}', 10, 'four hex digits after \\u', '"g"'],
    ['{} {}', 3, 'the end of the text', '"{"'],
  ])('%j is a syntax error at %i', (text, offset, expected, found) => {
    const message = `Expected ${expected} at offset ${offset}, found ${found}`
    for (const chunks of everyCut(text)) {
      const { error } = observe(chunks)
      expect(error).toMatchObject({ name: 'ProgressiveJsonError', code: 'syntax', offset, message })
    }
    const parser = createProgressiveArgParser()
    parser.push(text.slice(0, offset))
    expect(() => parser.push(text[offset])).toThrow(message)
  })

  test.each([
    ['', '"{"'],
    ['{"a":12', '"," or "}"'],
    ['{"a":-', 'a digit'],
    ['{"a":"cu', 'string content or a closing quote'],
  ])('%j is incomplete, and is not repaired', (text, expected) => {
    const parser = createProgressiveArgParser()
    parser.push(text)
    const error = thrownBy(() => parser.end())
    expect(error.code).toBe('incomplete')
    expect(error.message).toBe(`Expected ${expected} at offset ${text.length}, but the text ended`)
    expect([parser.value, parser.done]).toEqual([{}, false])
    expectStopped(parser, error)
  })

  test('what the failing push had read is kept, but no half number', () => {
    const parser = createProgressiveArgParser()
    const error = thrownBy(() => parser.push('{"a":1,"b":[2],"c":3px}'))
    expect(error).toBeInstanceOf(ProgressiveJsonError)
    expect(parser.value).toEqual({ a: 1, b: [2] })
    expectStopped(parser, error)
    expect(observe(['{"a":"text\\q']).events).toEqual([{ path: ['a'], text: 'text' }])
  })

  test('text after the object fails the parser, though the object is whole', () => {
    const parser = createProgressiveArgParser()
    const error = thrownBy(() => parser.push('{"a":1}}'))
    expect([parser.value, parser.done]).toEqual([{ a: 1 }, true])
    expectStopped(parser, error)
  })
})

describe('misuse', () => {
  test.each([
    [undefined, 'got undefined'],
    [5, 'got number'],
    [new Uint8Array(1), 'TextDecoderStream'],
  ])('a chunk of %o is a TypeError', (chunk, message) => {
    const parser = createProgressiveArgParser()
    const error = thrownBy(() => parser.push(chunk))
    expect(error).toBeInstanceOf(TypeError)
    expect(error.message).toContain(message)
    expectStopped(parser, error)
  })

  test.each([new Error('mine'), undefined])(
    'a callback that throws %s stops the parser',
    (error) => {
      const fail = () => {
        throw error
      }
      for (const options of [{ onText: fail }, { onValue: fail }]) {
        const parser = createProgressiveArgParser(options)
        expect(thrownBy(() => parser.push('{"a":"x","b":2}'))).toBe(error)
        expect(parser.partial).toEqual({ a: 'x' })
        expectStopped(parser, error)
      }
    },
  )

  test('a callback cannot push', () => {
    const parser = createProgressiveArgParser({ onValue: () => parser.push('}') })
    expect(() => parser.push('{"a":true')).toThrow('from its own callback')
    expect(parser.value).toEqual({ a: true })
  })
})

describe('limits', () => {
  const nested = (depth) => `{"a":${'['.repeat(depth - 1)}${']'.repeat(depth - 1)}}`

  test('maxDepth counts the root, and is 1,000 by default', () => {
    expect(observe([nested(1000)]).error).toBeUndefined()
    expect(observe([nested(1001)]).error).toMatchObject({ code: 'max_depth', offset: 1004 })
    expect(observe(['{"a":1}'], { maxDepth: 1 }).error).toBeUndefined()
    expect(observe(['{"a":{}}'], { maxDepth: 1 }).error.message).toContain('maxDepth')
  })

  test('depth does not use the call stack', () => {
    const parser = createProgressiveArgParser({ maxDepth: Infinity })
    parser.push(nested(200_000))
    expect(parser.done).toBe(true)
  })

  test('maxLength counts every chunk', () => {
    for (const chunks of everyCut('{"a": 1}')) {
      expect(observe(chunks, { maxLength: 8 }).error).toBeUndefined()
      const { error } = observe(chunks, { maxLength: 7 })
      expect(error).toMatchObject({ code: 'max_length', offset: 7 })
    }
  })

  test('a chunk that passes maxLength, 64 Mi by default, is refused unread', () => {
    const { error, value } = observe(['{"a":1,', '"b":2,'.padEnd(2 ** 26 - 6)])
    expect(error).toMatchObject({ code: 'max_length', offset: 2 ** 26 })
    expect(value).toEqual({ a: 1 })
  })

  test.each([0, -1, 1.5, NaN, '10'])('a limit of %o is refused', (limit) => {
    expect(() => createProgressiveArgParser({ maxDepth: limit })).toThrow('maxDepth must be')
    expect(() => createProgressiveArgParser({ maxLength: limit })).toThrow('maxLength must be')
  })
})

test('in a 128 MB heap, mutated text gives the value of JSON.parse or a ProgressiveJsonError', async () => {
  const args = ['--max-old-space-size=128', '--import=tsx', 'fuzz.ts']
  const { stdout } = await promisify(execFile)(process.execPath, args, { cwd: import.meta.dirname })
  const outcomes = JSON.parse(stdout)
  for (const outcome of ['value', 'syntax', 'incomplete', 'max_depth']) {
    expect(outcomes[outcome], outcome).toBeGreaterThan(10)
  }
})
