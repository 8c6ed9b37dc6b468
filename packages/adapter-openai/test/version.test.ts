import { VERSION } from 'openai/version'
import { expect, test } from 'vitest'

const major = process.env.FORERUN_OPENAI_MAJOR ?? '6'

test(`this package's imports of openai resolve to version ${major}`, () => {
  expect(VERSION.split('.')[0]).toBe(major)
})
