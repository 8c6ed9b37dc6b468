// Shows that the simulation can fail. Each fault is put into a bundle of the source, never on disk,
// and the check that stands for the broken promise has to catch it. Arguments pick some checks.

import { runBundled } from './bundle.js'
import { FAULTS } from './faults/faults.js'
import { patchFor, readSources } from './faults/patch.js'

/** A fault may make a loop endless. This is long, since the machine may be busy. */
const HANGS_AFTER_MS = 300_000

const wanted = process.argv.slice(2)
const sources = await readSources()
// All patches first, so that a stale fault fails at once.
const planted = FAULTS.filter(({ check }) => wanted.length === 0 || wanted.includes(check)).map(
  (fault) => ({ ...fault, patch: patchFor(fault, sources) }),
)

for (const { host, check, what, features, patch } of planted) {
  const args = [
    host,
    '--check',
    check,
    '--count',
    '3000',
    ...features.flatMap((f) => ['--with', f]),
  ]
  const { stdout, stderr } = await runBundled(args, { patch, timeout: HANGS_AFTER_MS })
  const seed = /^Seed (\d+) fails/m.exec(stdout)?.[1]
  console.log(`${check}, ${what}: ${seed ? `caught at seed ${seed} on ${host}` : 'NOT CAUGHT'}`)
  if (seed) continue
  console.error(stdout + stderr)
  process.exitCode = 1
}
