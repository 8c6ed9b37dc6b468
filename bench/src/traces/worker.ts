import { sum } from '../measure.js'
import { serve } from '../workers.js'
import { backgroundBoundMs, expectedSavingMs, turnMs } from './calculate.js'
import { PLAYS, type PlayName } from './features.js'
import { play, type Played } from './play.js'
import { readTraces } from './read.js'
import { toSource } from './timeline.js'

/** A round plays one source of `file` in every way. */
export interface Job {
  file: string
  name: string
}

/** What one source came to. The times outside `played` are arithmetic. */
export interface Outcome {
  turns: number
  calls: number
  wallMs: number
  modelMs: number
  earlyMs: number
  expectMs: number
  boundMs: number
  played: Record<PlayName, Played>
}

await serve(async ({ file, name }: Job) => {
  const source = toSource(await readTraces(file), name)
  const turns = source.runs.flat()
  return async (): Promise<Outcome> => {
    const played = []
    for (const [way, features] of Object.entries(PLAYS)) {
      played.push([way, await play(source, features)])
    }
    const wallMs = sum(turns.map((turn) => turnMs(turn)))
    return {
      turns: turns.length,
      calls: sum(turns.map(({ calls }) => calls.length)),
      wallMs,
      modelMs: sum(turns.map(({ modelMs }) => modelMs)),
      earlyMs: sum(turns.map((turn) => turnMs(turn, 'rRw'))),
      expectMs: wallMs - sum(source.runs.map(expectedSavingMs)),
      boundMs: wallMs - sum(source.runs.map(backgroundBoundMs)),
      played: Object.fromEntries(played) as Outcome['played'],
    }
  }
})
