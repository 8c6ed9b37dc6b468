// The example's server, in which nothing takes time unless the test holds it. A hold names a step of
// the shop, such as a warehouse, or words after which the model stops writing.

import { once } from 'node:events'
import { createScript } from '../../src/server/script.js'
import { startDesk } from '../../src/server/server.js'

let holds = JSON.parse(process.env.HOLDS)
process.on('message', (latest) => {
  holds = latest
  process.send('taken')
})
process.on('disconnect', () => process.exit())

async function pass(isHeld, signal) {
  while (holds.some(isHeld)) await once(process, 'message', { signal })
}

const script = createScript(0)
const model = {
  ...script,
  async *stream(request) {
    let written = ''
    for await (const event of script.stream(request)) {
      yield event
      written += event.delta ?? ''
      await pass((hold) => hold.words && written.includes(hold.words), request.signal)
    }
  },
}
const delay = (step, _ms, signal) => pass((hold) => hold.step === step, signal)

const { CHAT_DB: file, PORT } = process.env
const { url } = await startDesk({ model, delay, file, port: Number(PORT) })
console.log(`Open ${url}`)
