// The traces have no time for each chunk. This works out when each part of a call came.
import { ok } from 'node:assert'
import { median, sum } from '../measure.js'
import type { Kind, RecordedCall, RecordedTurn } from './read.js'

/** A call, with times in whole ms since its turn's request. */
export interface Call {
  kind: Kind
  sequential: boolean
  toolMs: number
  fails?: true
  triggerAt: number
  /** When its failure could be known, if it failed in such a way. */
  doomedAt?: number
  endAt: number
}

/** One request to the model. */
export interface Turn {
  modelMs: number
  calls: Call[]
}

/** The work of one agent. A run is the turns between two messages of a person. */
export interface Source {
  runs: Turn[][]
  /** How long the model takes for a turn that says next to nothing. */
  shortTurnMs: number
}

interface Pace {
  fixedMs: number
  msPerChar: number
}

/** A call's name and framing take as long as this many characters. */
const HEAD = 60
/** Where no time tells, a turn's calls begin no sooner than this. */
const FIRST_TOKEN_MS = 500
const BINS = 10

const sizeOf = ({ f }: RecordedCall) => 1 + sum(f.map(([name, length]) => name.length + 4 + length))
const callChars = ({ calls }: RecordedTurn) => sum(calls.map((call) => HEAD + sizeOf(call)))
const charsOf = (turn: RecordedTurn) => turn.text + turn.think + callChars(turn)

/** Puts the turns of one source on a timeline. */
export function toSource(recorded: Map<string, RecordedTurn[]>, name: string): Source {
  const turns = recorded.get(name)
  ok(turns, `The traces have no turns of ${name}`)
  // The research agent has no model times. It runs on the same harness and model as this source.
  const timed = turns[0]?.model === null ? recorded.get('claude-code-1') : turns
  ok(timed, `No pace is known for ${name}`)
  const pace = fitPace(timed)
  const runs: Turn[][] = []
  for (const [index, turn] of turns.entries()) {
    const last = turns[index - 1]
    if (turn.fresh || last?.s !== turn.s || last.calls.length === 0) runs.push([])
    runs.at(-1)?.push(toTurn(turn, pace))
  }
  return { runs, shortTurnMs: Math.round(pace.fixedMs + pace.msPerChar * HEAD) }
}

/** The least-squares line through the medians of ten bins, which outliers do not move. */
function fitPace(turns: RecordedTurn[]): Pace {
  const points = turns
    .map((turn) => ({ x: charsOf(turn), y: turn.model ?? NaN }))
    .sort((a, b) => a.x - b.x || a.y - b.y)
  const size = Math.floor(points.length / BINS)
  const bins = Array.from({ length: BINS }, (_, at) => points.slice(at * size, (at + 1) * size))
  const xs = bins.map((bin) => median(bin.map(({ x }) => x)))
  const ys = bins.map((bin) => median(bin.map(({ y }) => y)))
  const [meanX, meanY] = [sum(xs) / BINS, sum(ys) / BINS]
  const msPerChar =
    sum(xs.map((x, at) => (x - meanX) * ((ys[at] ?? NaN) - meanY))) /
    sum(xs.map((x) => (x - meanX) ** 2))
  return { fixedMs: meanY - msPerChar * meanX, msPerChar }
}

function toTurn(turn: RecordedTurn, pace: Pace): Turn {
  const modelMs = turn.model ?? pace.fixedMs + pace.msPerChar * charsOf(turn)
  const evenPace = Math.min(pace.msPerChar, Math.max(0, modelMs - FIRST_TOKEN_MS) / callChars(turn))
  const shellInOrder = turn.src !== 'codex' && turn.src !== 'research'
  let charsLeft = callChars(turn)
  const calls = turn.calls.map((call): Call => {
    const size = sizeOf(call)
    charsLeft -= HEAD + size
    const end = call.end ?? modelMs - evenPace * charsLeft
    const msPerChar = call.end === undefined ? evenPace : measuredPace(turn, call, pace)
    const at = (offset: number) => Math.round(end - msPerChar * Math.max(0, size - offset))
    return {
      kind: call.k,
      sequential: call.k === 'w' || (shellInOrder && 'xt'.includes(call.k)),
      toolMs: call.dur,
      ...(call.err && { fails: true }),
      triggerAt: at(call.trig),
      ...(call.doom !== undefined && { doomedAt: at(call.doom) }),
      endAt: at(size),
    }
  })
  return { modelMs: Math.round(modelMs), calls }
}

/** The ms for each character of a call whose end was recorded. */
function measuredPace({ src, calls }: RecordedTurn, call: RecordedCall, pace: Pace): number {
  // Its parallel calls come in one burst.
  if (src === 'codex' && calls.length > 1) return 0
  const own = (call.gap ?? Math.max(0, (call.end ?? 0) - FIRST_TOKEN_MS)) / (HEAD + sizeOf(call))
  // Otherwise the span may hold reasoning too.
  const isOwnSpan = call.gap !== undefined && src !== 'codex'
  return isOwnSpan ? own : Math.min(own, pace.msPerChar)
}
