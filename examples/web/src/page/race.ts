import { MAX_CASSETTE_BYTES, SIDES, type RaceInfo, type Setup } from '../api.js'
import { Lane } from './lane.js'

/** The state of the page: two lanes, and what they run on. */
export class Race {
  lanes: Lane[]
  /** The server's own model. */
  live: Setup | undefined
  /** The race on show. */
  info: RaceInfo | undefined
  /** The file that Run plays, if one has been given. */
  cassette: File | undefined
  problem: string | undefined
  readonly #onChange: () => void
  #starts = 0

  constructor(onChange: () => void) {
    this.#onChange = onChange
    this.lanes = this.#newLanes()
    void this.#attempt(async () => {
      this.live = await ask<Setup>('/api/setup')
    })
  }

  get active(): boolean {
    return this.lanes.some((lane) => lane.active)
  }

  /** Starts both lanes. If the server refuses, whatever is on show stays. */
  start(source: { prompt: string } | { cassette: File }): Promise<void> {
    const start = ++this.#starts
    return this.#attempt(async () => {
      const cassette = 'cassette' in source ? source.cassette : undefined
      if (cassette && cassette.size > MAX_CASSETTE_BYTES) {
        throw new Error(`${cassette.name} is larger than ${MAX_CASSETTE_BYTES / 2 ** 20} MiB.`)
      }
      const init = { method: 'POST', body: cassette }
      const info = await ask<RaceInfo>(cassette ? '/api/replays' : '/api/races', init)
      if (start !== this.#starts) return
      this.reset()
      this.info = { ...info, ...('prompt' in source && source) }
      this.cassette = cassette
      for (const lane of this.lanes) lane.start(info.id, this.info.prompt)
    })
  }

  stop(): void {
    this.#starts++
    for (const lane of this.lanes) lane.stop()
  }

  /** Goes back to the server's own model. */
  reset(): void {
    this.stop()
    this.lanes = this.#newLanes()
    this.info = this.cassette = this.problem = undefined
    this.#onChange()
  }

  #newLanes(): Lane[] {
    return SIDES.map((side) => new Lane(side, this.#onChange))
  }

  async #attempt(action: () => Promise<void>): Promise<void> {
    try {
      await action()
    } catch (error) {
      this.problem = error instanceof Error ? error.message : String(error)
    }
    this.#onChange()
  }
}

async function ask<Answer>(path: string, init?: RequestInit): Promise<Answer> {
  const response = await fetch(path, init).catch(() => {
    throw new Error('The request did not reach the server. Is `npm run web` still running?')
  })
  const body: unknown = await response.json().catch(() => undefined)
  if (response.ok) return body as Answer
  const problem = body as { error: { message: string } } | undefined
  throw new Error(problem?.error.message ?? `The server answered with status ${response.status}.`)
}
