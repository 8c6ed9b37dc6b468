// Plays a range of seeds. `main.ts` runs this as a bundle.

import { parseArgs } from 'node:util'
import { CHECK_NAMES, type CheckName } from './oracle/oracle.js'
import { FEATURES, type Feature } from './scenario/types.js'
import { HOST_NAMES, simulation, type HostName } from './simulate.js'
import { describeScenario, describeWorld } from './trace.js'

const USAGE = `npm run simulate -- HOST [--from SEED] [--count SEEDS] [--failures MOST] [--with FEATURE]... [--check NAME] [--trace]
HOST is one of: ${HOST_NAMES.join(', ')}
FEATURE is one of: ${Object.keys(FEATURES).join(', ')}
NAME is one of: ${CHECK_NAMES.join(', ')}`

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    from: { type: 'string', default: '0' },
    count: { type: 'string' },
    failures: { type: 'string', default: '1' },
    with: { type: 'string', multiple: true, default: [] },
    check: { type: 'string' },
    trace: { type: 'boolean', default: false },
  },
})
const name = positionals[0] as HostName
const only = values.check as CheckName | undefined
const always = values.with as Feature[]
const from = Number(values.from)
const count = Number(values.count ?? (values.trace ? 1 : 10_000))
const mostFailures = Number(values.failures)
if (
  !HOST_NAMES.includes(name) ||
  !always.every((feature) => feature in FEATURES) ||
  (only && !CHECK_NAMES.includes(only)) ||
  ![from, count - 1, mostFailures - 1].every((n) => Number.isInteger(n) && n >= 0)
) {
  console.error(USAGE)
  process.exit(2)
}
// Scenarios are full of errors, and taking their stacks is a large part of the cost.
if (!values.trace) Error.stackTraceLimit = 0

const play = await simulation(name, { only, always })
const before = process.cpuUsage()
let [played, runs, failures] = [0, 0, 0]
while (played < count && failures < mostFailures) {
  const seed = from + played++
  const { worlds, broken } = await play(seed)
  runs += worlds.length
  if (values.trace) {
    // Of the many recoveries, only the last can have failed.
    const shown = worlds.filter((world) => !world.lost || world.thread || world === worlds.at(-1))
    console.log(
      [...worlds.slice(0, 1).map(describeScenario), ...shown.map(describeWorld)].join('\n\n'),
    )
  }
  if (broken.length > 0) {
    failures++
    console.log(`Seed ${seed} fails on ${name}:\n${broken.join('\n')}`)
  } else if (played % 10_000 === 0 && played < count)
    console.log(`${played} seeds so far, ${failures} failed`)
}
const { user, system } = process.cpuUsage(before)
const cost = ((user + system) / 1000 / played).toFixed(1)
console.log(
  `${name}: seeds ${from} to ${from + played - 1}, ${runs} runs, ${failures} failed, ${cost} ms of CPU a seed`,
)
process.exitCode = failures > 0 ? 1 : 0
