import { constants } from 'node:os'
import { oneLine } from './display/text.js'
import { HELP, parseOptions } from './options.js'
import { runAssistant } from './program.js'

// Stopping goes through the signal and not `process.exit`, so that tools can clean up.
const stop = new AbortController()
for (const name of ['SIGINT', 'SIGTERM', 'SIGHUP'] as const) {
  process.on(name, () => {
    process.exitCode = 128 + constants.signals[name]
    stop.abort()
  })
}
// The reader has left, as in `npm start | head`.
process.stdout.on('error', () => stop.abort())

try {
  // A package manager runs scripts from the project's root, and notes where it was called.
  const options = parseOptions(process.argv.slice(2), process.env.INIT_CWD ?? process.cwd())
  if (options.help) process.stdout.write(HELP)
  else await runAssistant(options, stop.signal)
} catch (error) {
  if (stop.signal.aborted) console.error('Stopped.')
  else console.error(`Error: ${oneLine(error instanceof Error ? error.message : String(error))}`)
  process.exitCode ??= 1
}
