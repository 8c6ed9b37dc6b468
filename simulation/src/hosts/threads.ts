// An app on threads. Its user sends, decides and stops through whichever process is up, and pages
// watch from a process that runs nothing.

import { defineAgent } from '@forerun/runner'
import {
  createThreads,
  memoryStore,
  type Question,
  type Thread,
  type ThreadEvent,
  type ThreadState,
} from '@forerun/threads'
import { onAbort } from '@forerun/tool-context'
import { firstMessage } from '../scenario/scenario.js'
import type { Feature } from '../scenario/types.js'
import type { Outcome, ThreadLog } from '../world/records.js'
import { World } from '../world/world.js'
import type { Host } from './host.js'
import { agentsOf } from './runner-agents.js'
import { host as runner } from './runner.js'
import { KEY, Machine } from './threads-machine.js'

/** A thread does these by itself. */
const OWN: Feature[] = ['doubleClick', 'stepping', 'whenIdle']
/** Only a plain run is played with these. */
const UNPLAYED: Feature[] = ['compact', 'defer']
/** No scenario takes half as long. */
const STUCK_MS = 60_000
/** Time for a watcher that only polls, and for a machine that has come back. */
const QUIET_MS = 1500

export const host: Host = {
  ...runner,
  features: [
    ...runner.features.filter((feature) => ![...OWN, ...UNPLAYED].includes(feature)),
    'crash',
  ],
  always: ['journal'],
  play: (world) => new App(world).play(),
}

class App {
  readonly #world: World
  readonly #log: ThreadLog
  /** The last one is up. */
  readonly #machines: Machine[]
  /** The requests that have no answer yet, each with the way to make it again. */
  readonly #requests = new Map<Promise<unknown>, () => void>()
  readonly #decided = new Set<string>()

  constructor(world: World) {
    this.#world = world
    const store = world.after?.world.thread?.store ?? memoryStore()
    this.#log = world.thread = { store, watchers: [], counted: [], errors: [] }
    const { crash } = world.scenario
    this.#machines = [new Machine(world, this.#log, { crash, onCrash: () => this.#takeOver() })]
  }

  get #machine(): Machine {
    return this.#machines.at(-1) as Machine
  }

  async play(): Promise<Outcome> {
    const world = this.#world
    const { name, model } = agentsOf(world).agent
    const store = { ...this.#log.store, expired: () => Promise.resolve([]) }
    const pages = createThreads({ agent: defineAgent({ name, model }), store })
    void this.#watch(pages.open(KEY), { fromMs: 0, pauseMs: 0 })
    void this.#watch(pages.open(KEY), { fromMs: world.scenario.secondClickMs, pauseMs: 7 })
    if (!world.scenario.crash) void this.#watch(this.#machine.open(), { fromMs: 5, pauseMs: 0 })

    const state = await new Promise<ThreadState | undefined>((resolve) => {
      const timer = world.clock.after(STUCK_MS, () => resolve(undefined))
      void this.#converse()
        .then(resolve)
        .finally(() => world.clock.cancel(timer))
    })
    if (state) {
      this.#log.state = state
      if (world.scenario.crash?.backAfterMs) this.#machines[0]?.reconnect()
      await world.sleep(QUIET_MS)
      this.#log.state = await pages.open(KEY).read()
    }
    void pages.close()
    for (const machine of this.#machines) void machine.close()
    return state ? outcomeOf(state) : { status: 'stuck' }
  }

  /** Gives the thread once it is idle, and the user has nothing more to say. */
  async #converse(): Promise<ThreadState> {
    const world = this.#world
    const [message, id] = world.after ? ['again.', 'again.'] : [firstMessage(world.scenario), 'go']
    await this.#request((thread) => thread.send(message, { id }))
    world.steer = (id) => Boolean(this.#request((thread) => thread.send(id, { id })))
    onAbort(world.controller.signal, () => void this.#request((thread) => thread.stop()))
    for (;;) {
      const said = world.said.length
      await Promise.all(this.#requests.keys())
      const state = await this.#request((thread) => thread.settled())
      if (state.status === 'waiting') world.resumes++
      await Promise.all(state.pending.map((question) => this.#decide(question)))
      if (state.status === 'waiting') await world.sleep(1)
      else if (world.said.length === said) {
        world.steer = undefined
        return state
      }
    }
  }

  /** Clicks twice. Each click reaches another process. */
  async #decide({ callId: path, toolName, args, questionId }: Question): Promise<void> {
    if (this.#decided.has(questionId)) return
    this.#decided.add(questionId)
    const call = this.#world.madeCall({ callId: path.slice(path.lastIndexOf('/') + 1), toolName })
    const decision = this.#machine.world.decide(call, args)
    const click = () => this.#request((thread) => thread.decide(path, decision, { questionId }))
    const counted = await Promise.all([click(), click()])
    this.#log.counted.push(counted.filter(Boolean).length)
  }

  async #watch(thread: Thread, { fromMs, pauseMs }: { fromMs: number; pauseMs: number }) {
    if (fromMs) await this.#world.sleep(fromMs)
    const events: ThreadEvent[] = []
    this.#log.watchers.push(events)
    for await (const event of thread.watch()) {
      events.push(event)
      this.#read(event)
      if (pauseMs) await this.#world.sleep(pauseMs)
    }
  }

  /** Writes down the model's text that a page shows, and answers some questions while the run goes on. */
  #read(event: ThreadEvent): void {
    const { world } = this.#machine
    const fields = { time: world.clock.now, runId: '', context: undefined, agent: { name: '' } }
    if (
      event.type === 'text-delta' ||
      event.type === 'reasoning-delta' ||
      event.type === 'message'
    ) {
      if (!('parentCallId' in event)) world.hear('stream', 'text', { ...fields, ...event })
    }
    for (const question of event.type === 'pending' ? event.pending : []) {
      const call = world.callOf(question.callId.replace(/.*\//, ''), question.toolName)
      if (call?.asks === 1) world.clock.after(call.thinkMs, () => void this.#decide(question))
    }
  }

  /** A request that its machine never answers is made again on the next. */
  #request<T>(work: (thread: Thread) => Promise<T>): Promise<T> {
    let make = () => {}
    const answer = new Promise<T>((resolve) => {
      make = () => {
        const machine = this.#machine
        work(machine.open()).then(
          (value) => machine === this.#machine && resolve(value),
          (error: unknown) => machine === this.#machine && this.#log.errors.push(error),
        )
      }
    })
    this.#requests.set(answer, make)
    make()
    return answer.finally(() => this.#requests.delete(answer))
  }

  #takeOver(): void {
    const world = this.#world
    const { clock, scenario, aborted } = world
    const lost = { world, at: world.moment(), entries: [] }
    const next = new World(host, scenario, true, { lost, clock, thread: this.#log })
    world.successor = Object.assign(next, { aborted })
    const onClaim = () => {
      const backAfterMs = scenario.crash?.backAfterMs
      if (backAfterMs) clock.after(backAfterMs, () => this.#machines[0]?.reconnect())
    }
    this.#machines.push(new Machine(next, this.#log, { onClaim }))
    for (const make of this.#requests.values()) make()
  }
}

function outcomeOf({ lastRun, messages, usage, usageByModel }: ThreadState): Outcome {
  const facts = { messages, spent: { usage, usageByModel } }
  if (lastRun?.status === 'completed') return { ...lastRun, ...facts }
  if (lastRun?.status === 'failed')
    return { status: lastRun.error.code, error: lastRun.error.message, ...facts }
  return { status: lastRun?.status === 'stopped' ? 'aborted' : String(lastRun?.status), ...facts }
}
