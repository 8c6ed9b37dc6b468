import { describe, expect, test } from 'vitest'
import { createProgressiveArgParser } from '../src/index.js'
import { everyCut, observe } from './helpers.js'

describe('fields', () => {
  test('are reported as the text arrives', () => {
    const parser = createProgressiveArgParser()
    expect(parser.push('{"city"')).toEqual([])
    expect(parser.push(':"Oslo"')).toStrictEqual([{ field: 'city', value: 'Oslo' }])
    expect(parser.push(', "days": 3')).toEqual([])
    expect([parser.value, parser.done]).toEqual([{ city: 'Oslo' }, false])
    expect(parser.push('0}')).toStrictEqual([{ field: 'days', value: 30 }])
    expect([parser.value, parser.done]).toEqual([{ city: 'Oslo', days: 30 }, true])
    expect(parser.push(' \r\n')).toEqual([])
    expect(parser.end()).toEqual([])
  })

  test.each([
    ['"x"', 'x'],
    ['true', true],
    ['false', false],
    ['null', null],
    ['[1,[2]]', [1, [2]]],
    ['{"b":{}}', { b: {} }],
    ['12,', 12],
    ['-0 ', -0],
    ['1.5e3}', 1500],
  ])('%s is reported by its last character, and no sooner', (text, value) => {
    const parser = createProgressiveArgParser()
    expect(parser.push(`{"a":${text.slice(0, -1)}`)).toEqual([])
    expect(parser.value).toEqual({})
    expect(parser.push(text.slice(-1))).toEqual([{ field: 'a', value }])
  })

  test('a repeated key is reported again, and leaves the first value alone', () => {
    const parser = createProgressiveArgParser()
    const [first] = parser.push('{"a":[1],"a":[2,')
    expect([parser.value, parser.partial]).toEqual([{ a: [1] }, { a: [2] }])
    expect(parser.push('3]}')).toEqual([{ field: 'a', value: [2, 3] }])
    expect([first.value, parser.value]).toEqual([[1], { a: [2, 3] }])
  })

  test('__proto__ is an ordinary own key', () => {
    const text = '{"__proto__":{"admin":true},"b":{"__proto__":null}}'
    const { value, partial } = observe([text])
    for (const object of [value, partial, value.b]) {
      expect(Object.getPrototypeOf(object)).toBe(Object.prototype)
    }
    expect(JSON.stringify(value)).toBe(text)
    expect(value.admin).toBeUndefined()
  })
})

test('partial is one live object, with no half key, number, literal, escape or pair', () => {
  const parser = createProgressiveArgParser()
  const { partial } = parser
  for (const [chunk, expected] of [
    ['{"ro', {}],
    ['ws":[1', { rows: [] }],
    ['2,tr', { rows: [12] }],
    ['ue,{"t":"', { rows: [12, true, { t: '' }] }],
    ['a\\', { rows: [12, true, { t: 'a' }] }],
    ['n\\ud8', { rows: [12, true, { t: 'a\n' }] }],
    ['3d', { rows: [12, true, { t: 'a\n' }] }],
    ['\\ude00\ud83d', { rows: [12, true, { t: 'a\n😀' }] }],
    ['\ude00', { rows: [12, true, { t: 'a\n😀😀' }] }],
  ]) {
    parser.push(chunk)
    expect(partial).toStrictEqual(expected)
  }
  expect(parser.partial).toBe(partial)
  expect(parser.value).toEqual({})
})

test('callbacks fire inside push, in document order, for all but the root', () => {
  const calls = []
  const parser = createProgressiveArgParser({
    onText: (path, delta) => calls.push(['text', path, delta]),
    onValue: (path, value) => calls.push(['value', path, value]),
  })
  parser.push('{"edits":[{"text":"he')
  expect(calls).toHaveLength(1)
  parser.push('llo"},""],"n":1}')
  expect(calls).toEqual([
    ['text', ['edits', 0, 'text'], 'he'],
    ['text', ['edits', 0, 'text'], 'llo'],
    ['value', ['edits', 0, 'text'], 'hello'],
    ['value', ['edits', 0], { text: 'hello' }],
    ['value', ['edits', 1], ''],
    ['value', ['edits'], [{ text: 'hello' }, '']],
    ['value', ['n'], 1],
  ])
})

describe('lenient', () => {
  test.each([
    ['a\r\n\tb\0', 'a\r\n\tb\0'],
    ['\\d+\\.\\n', '\\d+\\.\n'],
    ['C:\\users', 'C:\\users'],
    ['\\u12', '\\u12'],
    ['\\u1\\u0041', '\\u1A'],
    ['\\\n', '\\\n'],
    ['\\😀', '\\😀'],
  ])('keeps %j as content, in keys too', (raw, content) => {
    for (const chunks of everyCut(`{"${raw}":"${raw}"}`)) {
      const { value, error } = observe(chunks, { lenient: true })
      expect([value, error]).toEqual([{ [content]: content }, undefined])
      expect(observe(chunks).error.code).toBe('syntax')
    }
  })

  test.each(['{"a":1,}', '{a:1}', "{'a':1}", '{"a":NaN}', '{"a":"cut'])(
    'still refuses %s',
    (text) => {
      expect(observe([text], { lenient: true }).error).toEqual(observe([text]).error)
      expect(observe([text], { lenient: true }).error).toBeInstanceOf(Error)
    },
  )
})
