import { readFile } from 'node:fs/promises'
import { gunzipSync } from 'node:zlib'

/**
 * What a call does: `r` reads locally, `R` remotely, `s` is a read-only shell command, `t` a test
 * or build, and `w` a file write. Any other letter is a tool that cannot start early.
 */
export type Kind = string

/** A recorded call. Times are in ms, lengths and offsets in characters. */
export interface RecordedCall {
  k: Kind
  /** Each field's name, and the length of its JSON. */
  f: [name: string, length: number][]
  dur: number
  /** Set if it failed. */
  err?: 1
  /** Where the tool has what it needs, and where it could have known that it fails. */
  trig: number
  doom?: number
  /** When the call ended in the stream, and how long after the block before it. */
  end?: number
  gap?: number
}

/** A recorded turn. */
export interface RecordedTurn {
  src: string
  /** The number of its session. */
  s: number
  /** The time from the request to the last block, if it was recorded. */
  model: number | null
  text: number
  think: number
  /** Set if it follows a person's message. */
  fresh?: 1
  calls: RecordedCall[]
}

/** The turns of each source in a gzipped file of JSON lines. */
export async function readTraces(file: string): Promise<Map<string, RecordedTurn[]>> {
  const sources = new Map<string, RecordedTurn[]>()
  for (const line of String(gunzipSync(await readFile(file))).split('\n')) {
    if (line.trim() === '') continue
    const turn = JSON.parse(line) as RecordedTurn
    const turns = sources.get(turn.src) ?? []
    turns.push(turn)
    sources.set(turn.src, turns)
  }
  return sources
}
