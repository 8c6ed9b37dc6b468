import type { Setup, Side } from '../api.js'
import type { Lane, Phase } from './lane.js'

/** The name of each side. */
export const TITLES: Record<Side, string> = { waiting: 'Waiting', early: 'Early' }

/** What each side does. */
export const SUBTITLES: Record<Side, string> = {
  waiting: 'Tools start when the model has finished',
  early: 'Tools start while the model is writing',
}

/** The name of each phase. */
export const PHASES: Record<Phase, string> = {
  idle: 'Ready',
  running: 'Running',
  paused: 'Needs approval',
  done: 'Done',
  stopped: 'Stopped',
  failed: 'Failed',
}

/** What a model is, in a few words. */
export const KINDS: Record<Setup['kind'], string> = {
  scripted: 'Scripted model',
  real: 'Real model',
  cassette: 'Cassette',
}

/** Two runs of the same work can differ by this much. */
export const NOISE_MS = 100

/** A time, such as `1.5 s`. */
export function seconds(ms: number): string {
  return `${(rounded(ms) / 1000).toFixed(1)} s`
}

function rounded(ms: number): number {
  return Math.round(ms / 100) * 100
}

/** How far ahead the early lane is, once both lanes have come to the same point. */
export function leadOf([waiting, early]: Lane[]): number | undefined {
  if (!waiting || waiting.phase !== early?.phase) return undefined
  if (waiting.phase !== 'done' && waiting.phase !== 'paused') return undefined
  const course = ({ record }: Lane) => record.calls.map((c) => [c.name, c.result?.status]).join()
  // Rounded first, so that the figures on the page add up.
  return course(waiting) === course(early) ? rounded(waiting.now) - rounded(early.now) : undefined
}

/** The heading of the timeline. It claims a gain only for runs that did the same work. */
export function verdict(lanes: Lane[]): string {
  const lead = leadOf(lanes)
  const done = lanes.every(({ phase }) => phase === 'done')
  if (lead === undefined) {
    return done ? 'The runs did different work, so their times do not compare' : 'Timeline'
  }
  if (Math.abs(lead) <= NOISE_MS) return 'No gain here: both took about the same time'
  const gap = `${seconds(Math.abs(lead))} ${lead > 0 ? 'sooner' : 'later'}`
  return `Early ${done ? 'finished' : 'reached the approval'} ${gap}`
}

/** What a reader has to know to judge the figures. */
export function caveat({ kind, standIns }: Setup): string {
  const tools =
    standIns.length > 0
      ? `Stand-ins play ${standIns.join(', ')}: each starts on its first field, takes a made-up 1 s and gives the recorded result.`
      : 'The tools are simulated.'
  const model = {
    scripted: 'The model is a paced script.',
    real: 'A real model answers differently each time: save a cassette and open it to compare like with like.',
    cassette: 'The model plays at its recorded pace, whatever you approve.',
  }[kind]
  return `${model} ${tools} Clocks stop while you decide.`
}
