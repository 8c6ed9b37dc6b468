import { startWebServer } from './server.js'

try {
  const { url, setup } = await startWebServer(process.env)
  const model = setup.kind === 'real' ? setup.model : 'scripted (set FORERUN_MODEL for a real one)'
  console.log(`Open ${url}\nThe model is ${model}. Ctrl+C stops the server.`)
} catch (error) {
  console.error(error instanceof Error ? error.message : error)
  process.exitCode = 1
}
