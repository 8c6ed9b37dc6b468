import { expect, test } from 'vitest'
import { folderWith, listing, start } from './helpers.js'

test('the demonstration shows background tests, a rejected edit and a turn run ahead, away from the folder', async () => {
  const cwd = folderWith({ 'slug.mjs': 'mine' })
  const { code, stdout } = await start(['--latency', '150'], { cwd }).ended
  expect(stdout).toMatch(/run_tests: goes on in the background.*run_tests: (ok|FAIL) /s)
  expect(stdout).toMatch(/edit slug.mjs: error, The call was rejected: .* does not contain/)
  expect(stdout).toMatch(/3 passed, 3 failed.*edit slug.mjs: done.*6 passed, 0 failed/s)
  expect(stdout).toMatch(/run_check: done.*check says: Passed.*ran ahead.*[\d.]+ s head start/s)
  expect(code).toBe(0)
  expect(listing(cwd)).toEqual(['slug.mjs'])
})
