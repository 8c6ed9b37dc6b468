// What the server and the page agree on.

/** The two runs of a race. */
export const SIDES = ['waiting', 'early'] as const

/** One of them. */
export type Side = (typeof SIDES)[number]

/** The largest cassette that the server takes. */
export const MAX_CASSETTE_BYTES = 16 * 2 ** 20

/** How the result of a call that its tool rejected begins. The tool's reason follows. */
export const REJECTED = 'The call was rejected: '

/** What a race runs on. */
export interface Setup {
  kind: 'scripted' | 'real' | 'cassette'
  model: string
  /** Where a real model's requests go. */
  host?: string
  prompt: string
  /** The tools of a cassette that this example lacks. */
  standIns: string[]
  /** The tools that a cassette calls, and that go to the background on the early side. */
  background?: string[]
  /** For each call of each turn of a cassette: whether it succeeded, or `null` if not to compare. */
  recordedOk?: (boolean | null)[][]
}

/** A race that is ready. Each side is an AG-UI endpoint at `/api/races/ID/SIDE`. */
export interface RaceInfo extends Setup {
  id: string
}

/** Why a run ended before its answer, in words for the person who runs the server. */
export interface Ending {
  phase: 'failed' | 'stopped' | 'cut' | 'refused'
  message: string
}

/** The answer to a GET of a side's endpoint. */
export interface SideInfo {
  ending?: Ending
}

/** The progress that this example's tools send. */
export interface Progress {
  message: string
  /** From 0 to 1, if the tool knows how much there is to do. */
  fraction?: number
  /** How many lines of a file it has checked. */
  lines?: number
}
