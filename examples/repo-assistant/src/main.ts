import { constants } from 'node:os'
import { showComparison } from './demo/comparison.js'
import { showFix } from './demo/fix.js'
import { oneLine } from './display/text.js'
import { HELP } from './help.js'
import { parseOptions } from './options.js'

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
  else if (options.chat) {
    // Only the chat needs SQLite, which has no build for some machines.
    const { openChat } = await import('./chat/open-chat.js')
    await openChat({ ...options, chat: options.chat }, stop.signal)
  } else {
    await showComparison(options, stop.signal)
    if (!options.model && !options.replay) await showFix(options.latencyMs, stop.signal)
  }
} catch (error) {
  if (stop.signal.aborted) console.error('Stopped.')
  else console.error(`Error: ${oneLine(error instanceof Error ? error.message : String(error))}`)
  process.exitCode ??= 1
}
