import { fileURLToPath } from 'node:url'
import { realModel } from './model.js'
import { createScript } from './script.js'
import { startDesk } from './server.js'

try {
  const { PORT, CHAT_DB } = process.env
  const port = Number(PORT || 5174)
  if (!Number.isInteger(port)) throw new Error('PORT must be a number, such as 5174.')
  const real = realModel(process.env)
  const file = CHAT_DB || fileURLToPath(new URL('../../chat.db', import.meta.url))
  const desk = await startDesk({ model: real ?? createScript(), file, port })
  console.log(`Open ${desk.url}`)
  console.log(`The model is ${real?.modelId ?? 'a script (set FORERUN_MODEL for a real one)'}.`)
  console.log(`Conversations are kept in ${file}. Ctrl+C stops the server.`)
  for (const signal of ['SIGINT', 'SIGTERM']) {
    process.on(signal, () => void desk.close().finally(() => process.exit()))
  }
} catch (error) {
  const { code, message } = error as NodeJS.ErrnoException
  console.error(message + (code === 'EADDRINUSE' ? '. Set PORT to another.' : ''))
  process.exit(1)
}
