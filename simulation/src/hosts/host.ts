import type { Range } from '../scenario/scenario.js'
import type { Feature } from '../scenario/types.js'
import type { Outcome } from '../world/records.js'
import type { World } from '../world/world.js'

/** Something that drives the turn engine, and where its documented behaviour is its own. */
export interface Host extends Range {
  /** Who owns the history, and words the result of a call that never reaches its tool. */
  loop: 'runner' | 'engine' | 'sdk'
  /** The finish reasons after which a whole call runs. */
  confirming: readonly string[]
  /** Whether it learns of a call only from the first text of its arguments. */
  opensOnText?: boolean
  /** Whether `play` can begin from `world.after`: the history or the state that a run has left. */
  playsSequels?: boolean
  /** Plays the scenario to its end, as an app would. It never rejects. */
  play(world: World): Promise<Outcome>
}

/** The features of tools, which work on every host. */
export const TOOL_FEATURES: readonly Feature[] = [
  'abort',
  'approval',
  'background',
  'heartbeat',
  'modelOutput',
  'reject',
  'revalidate',
  'runningTotal',
  'sequential',
  'when',
  'wrap',
]
