import { expect, test } from 'vitest'
import { isOpenAI } from '../src/options.js'

test.each([
  ['https://api.openai.com/v1', true],
  ['https://eu.api.openai.com/v1', true],
  ['https://gateway.example/api.openai.com/v1', false],
])("whether %s is OpenAI's own server: %s", (baseURL, expected) => {
  expect(isOpenAI({ client: { baseURL } })).toBe(expected)
})
