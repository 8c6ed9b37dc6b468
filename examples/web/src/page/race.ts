import { SIDES, type RaceInfo, type Setup } from '../api.js'
import { downloadCassette, uploadCassette } from './cassette-file.js'
import { Lane } from './lane.js'
import { ask, messageOf } from './requests.js'
import { modelOf } from './words.js'

/** The state of the page: two lanes, and what they run on. */
export class Race {
  lanes: Lane[]
  /** The server's own model, as the page last saw it. */
  live: Setup | undefined
  /** The race on show. */
  info: RaceInfo | undefined
  /** The file that Run plays, if one has been given. */
  cassette: File | undefined
  readonly #onChange: () => void
  /** What went wrong with the user's last action. */
  #problem: string | undefined
  /** The lanes whose problem the user has had in view. */
  readonly #dismissed = new WeakSet<Lane>()
  /** The start that the server has yet to answer. Stop, or a later start, takes its place. */
  #starting: Promise<RaceInfo> | undefined

  constructor(onChange: () => void) {
    this.#onChange = onChange
    this.lanes = this.#newLanes()
    void this.load()
  }

  get starting(): boolean {
    return this.#starting !== undefined
  }

  get active(): boolean {
    return this.starting || this.lanes.some((lane) => lane.active)
  }

  /** The problems that have come up since the user's last action, each once. */
  get notices(): string[] {
    const ofLanes = this.lanes.map((lane) => (this.#dismissed.has(lane) ? undefined : lane.problem))
    return [...new Set([this.#problem, ...ofLanes])].filter((notice) => notice !== undefined)
  }

  /** Takes the notices away. A run's problem stays in its transcript. */
  dismiss(): void {
    this.#problem = undefined
    for (const lane of this.lanes) if (lane.problem) this.#dismissed.add(lane)
    this.#onChange()
  }

  /** Asks the server which model it has. */
  load(): Promise<void> {
    return this.#attempt(async () => {
      this.live = await ask<Setup>('/api/setup')
    })
  }

  /** Starts both lanes. If the server refuses, whatever is on show stays. */
  start(source: { prompt: string } | { cassette: File }): Promise<void> {
    return this.#attempt(async () => {
      const cassette = 'cassette' in source ? source.cassette : undefined
      const starting =
        'cassette' in source ? uploadCassette(source.cassette) : this.#prepare(source.prompt)
      this.#starting = starting
      await Promise.allSettled([starting])
      if (this.#starting !== starting) return
      this.#starting = undefined
      const info = await starting
      this.#clear()
      this.info = info
      this.cassette = cassette
      for (const lane of this.lanes) lane.start(info)
    })
  }

  stop(): void {
    this.#starting = undefined
    for (const lane of this.lanes) lane.stop()
    this.#onChange()
  }

  /** Downloads the recording of the race on show. */
  save(): Promise<void> {
    return this.#attempt(async () => {
      if (this.info) await downloadCassette(this.info.id)
    })
  }

  /** Goes back to the server's own model. */
  eject(): void {
    this.stop()
    this.#clear()
    if (!this.live) void this.load()
  }

  /** Gets a race on the server's model, which must be the one that the page has been showing. */
  async #prepare(prompt: string): Promise<RaceInfo> {
    if (!prompt.trim()) throw new Error('Type a request first.')
    const { id, ...live } = await ask<RaceInfo>('/api/races', { method: 'POST' })
    const shown = this.live
    this.live = live
    if (shown && modelOf(shown) === modelOf(live)) return { ...live, id, prompt }
    this.#clear()
    throw new Error(
      `The server has restarted, and now uses ${modelOf(live)}. Nothing was sent to it. Press Run to go ahead.`,
    )
  }

  #clear(): void {
    for (const lane of this.lanes) lane.stop()
    this.lanes = this.#newLanes()
    this.info = this.cassette = this.#problem = undefined
  }

  #newLanes(): Lane[] {
    return SIDES.map((side) => new Lane(side, this.#onChange))
  }

  async #attempt(action: () => Promise<void>): Promise<void> {
    this.dismiss()
    try {
      await action()
    } catch (error) {
      this.#problem = messageOf(error)
    }
    this.#onChange()
  }
}
