import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { mkdtemp, rm, writeFile } from 'node:fs/promises'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { setTimeout } from 'node:timers/promises'
import getPort from 'get-port'
import { tinyModel } from './tiny-model.js'

const HOW_TO_GET_IT = `Put llama-server on the PATH, or its path in LLAMA_SERVER. To install it:
  micromamba create -y -p ~/llama -c conda-forge 'llama.cpp=9222=cpu*'
  LLAMA_SERVER=~/llama/bin/llama-server npm run test:llama`

/** Starts llama.cpp's server on loopback, with the tiny model. */
export async function startLlamaServer() {
  const program = process.env.LLAMA_SERVER || 'llama-server'
  const folder = await mkdtemp(join(tmpdir(), 'forerun-llama-'))
  const model = join(folder, 'tiny.gguf')
  await writeFile(model, tinyModel())
  const port = await getPort({ host: '127.0.0.1' })
  const url = `http://127.0.0.1:${port}`
  const flags = `--jinja --host 127.0.0.1 --port ${port} --offline --no-ui -c 32768 -np 1 -t 1 --seed 1`
  const child = spawn(program, ['-m', model, ...flags.split(' ')], {
    stdio: ['ignore', 'ignore', 'pipe'],
  })
  let log = ''
  child.stderr.on('data', (bytes) => (log = (log + String(bytes)).slice(-2000)))
  const closed = new Promise((resolve) => child.on('close', resolve))
  const stop = async () => {
    child.kill('SIGKILL')
    await closed
    await rm(folder, { recursive: true })
  }
  const isUp = () =>
    fetch(`${url}/health`).then(
      ({ ok }) => ok,
      () => false,
    )

  try {
    await once(child, 'spawn').catch(() => {
      throw new Error(`Cannot run "${program}". ${HOW_TO_GET_IT}`)
    })
    for (let tries = 0; !(await isUp()); tries++) {
      if (child.exitCode !== null || child.signalCode || tries === 600) {
        throw new Error(`llama-server did not start:\n${log}`)
      }
      await setTimeout(100)
    }
  } catch (error) {
    await stop()
    throw error
  }

  /** Whether the server is generating right now. */
  async function isBusy(): Promise<boolean> {
    const slots = (await (await fetch(`${url}/slots`)).json()) as { is_processing: boolean }[]
    return slots.some((slot) => slot.is_processing)
  }
  // The server offers keep-alive, but closes after each stream, which a quick next request would race.
  return { url, defaultHeaders: { connection: 'close' }, stop, isBusy }
}
