import type { ForerunError } from '@forerun/runner'
import type { Host } from './hosts/host.js'
import { judge, type CheckName } from './oracle/oracle.js'
import { calmed, makeScenario, without } from './scenario/scenario.js'
import type { Feature, Scenario } from './scenario/types.js'
import { World } from './world/world.js'

/** Each is loaded only when it is used, since an SDK takes longer to load than many seeds to play. */
const HOSTS = {
  runner: async () => (await import('./hosts/runner.js')).host,
  threads: async () => (await import('./hosts/threads.js')).host,
  engine: async () => (await import('./hosts/engine.js')).host,
  'ai-sdk': async () => (await import('./hosts/ai-sdk.js')).host,
  'openai-agents': async () => (await import('./hosts/openai-agents.js')).host,
  async journal(): Promise<Host> {
    const runner = await HOSTS.runner()
    const features = runner.features.filter((feature) => feature !== 'abort')
    return { ...runner, features, always: ['journal'] }
  },
}

const PLAYS: Partial<Record<HostName, typeof compareWithWaiting>> = {
  journal: loseTheProcess,
  threads: compareWithARun,
}

export type HostName = keyof typeof HOSTS
export const HOST_NAMES = Object.keys(HOSTS) as HostName[]

/** The worlds that one seed led to, and a line for each check that failed in them. */
export interface Verdict {
  worlds: World[]
  broken: string[]
}

/** Gives the function that plays one seed. It takes over the global clock, so play one at a time. */
export async function simulation(
  name: HostName,
  { only, always = [] }: { only?: CheckName | undefined; always?: Feature[] } = {},
): Promise<(seed: number) => Promise<Verdict>> {
  const host = await HOSTS[name]()
  const play = PLAYS[name] ?? compareWithWaiting
  const missing = always.find((feature) => !host.features.includes(feature))
  if (missing) throw new Error(`The host ${name} has no feature "${missing}".`)
  const range = { ...host, always: [...(host.always ?? []), ...always] }
  return (seed) => play(host, makeScenario(seed, range), only)
}

async function compareWithWaiting(
  host: Host,
  scenario: Scenario,
  only?: CheckName,
): Promise<Verdict> {
  const waiting = await new World(host, scenario, false).play()
  const early = await new World(host, scenario, true).play()
  const hasGuessed = [...early.requests, ...early.guesses].some(({ guessedAt }) => guessedAt)
  const unguessed = hasGuessed
    ? await new World(host, without(scenario, 'expect'), true).play()
    : undefined
  const worlds = [waiting, early, ...(unguessed ? [unguessed] : [])]
  const broken = [...judge(waiting, only), ...judge(early, only, { waiting, unguessed })]
  for (const from of host.playsSequels ? waysToGoOn(early) : []) {
    const sequel = await new World(host, calmed(scenario), true, {
      after: { world: early, from },
    }).play()
    worlds.push(sequel)
    broken.push(...judge(sequel, only))
  }
  return { worlds, broken }
}

/** A thread gives what a plain run would have, and afterwards answers a new message. */
async function compareWithARun(host: Host, scenario: Scenario, only?: CheckName): Promise<Verdict> {
  const plain: Scenario = { ...scenario, reader: 'no stream', speaksAtPause: false }
  const waiting = await new World(await HOSTS.runner(), plain, false).play()
  const first = await new World(host, plain, true).play()
  const last = first.successor ?? first
  const worlds = [...new Set([first, last])]
  const broken = judge(last, only, last.lost ? {} : { waiting })
  if (!last.outcome?.messages) return { worlds, broken }
  const after = { world: last, from: { messages: last.outcome.messages } }
  const sequel = await new World(host, calmed(plain), true, { after }).play()
  return { worlds: [...worlds, sequel], broken: [...broken, ...judge(sequel, only)] }
}

/** The last history, that of one of the pauses, and the state of an error. */
function waysToGoOn({ outcome, pauses, scenario }: World) {
  const histories = [outcome?.messages, pauses[scenario.seed % pauses.length]?.messages]
  const state = (outcome?.error as ForerunError | undefined)?.state
  return [
    ...histories.flatMap((messages) => (messages ? { messages } : [])),
    ...(state ? [{ state }] : []),
  ]
}

/**
 * Recovers from every beginning of a run's journal. A crash just after one entry is stored and a
 * crash just before the next is leave the same journal, so one recovery stands for both and all
 * between. It is judged against the latest, by which the lost process has done the most.
 */
async function loseTheProcess(host: Host, scenario: Scenario, only?: CheckName): Promise<Verdict> {
  const whole = await new World(host, scenario, true).play()
  const worlds = [whole]
  const broken = judge(whole, only)
  for (let stored = 0; stored <= whole.journal.length && broken.length === 0; stored++) {
    const at = whole.journal[stored]?.at ?? whole.moment()
    const lost = { world: whole, at, entries: whole.journal.slice(0, stored) }
    const recovery = await new World(host, scenario, true, { lost }).play()
    worlds.push(recovery)
    broken.push(...judge(recovery, only))
  }
  return { worlds, broken }
}
