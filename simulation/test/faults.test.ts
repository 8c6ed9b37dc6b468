import { expect, test } from 'vitest'
import { FAULTS } from '../src/faults/faults.js'
import { patchFor, readSources } from '../src/faults/patch.js'

const sources = await readSources()

test.each(FAULTS)('the fault "$what" still finds its code', (fault) => {
  const { path, contents } = patchFor(fault, sources)
  expect(contents).not.toBe(sources.get(path))
})

const fault = { what: 'no limit', code: 'if («used > limit») stop(used)', becomes: 'used < 0' }
const patched = (source) => patchFor(fault, new Map([['moved.ts', source]])).contents

test('a fault follows its code through a rename and another layout', () => {
  expect(patched('if (\n  spent > limit\n) stop(spent)')).toBe('if (\n  spent < 0\n) stop(spent)')
})

test.each([
  ['is gone', 'stop()', 0],
  ['stands twice', 'if (used > limit) stop(used)\n'.repeat(2), 2],
])('a fault whose code %s says what to do', (_, source, places) => {
  expect(() => patched(source)).toThrow(new RegExp(`fits ${places} places.*faults\\.ts`, 's'))
})
