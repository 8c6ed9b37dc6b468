import type { CallRecord, RunRecord, TurnRecord } from './result.js'

/** The options of `formatTimeline`. */
export interface TimelineOptions {
  /** The width of the bars, in characters. The default is 48. */
  width?: number
  /** The time that the full width stands for. Give two runs the same one to compare them. */
  scaleMs?: number
}

type Span = [from: number, to: number, mark: string]

const LABEL_WIDTH = 24
const BACKGROUND_LEGEND = '   ░ tool, in the background'
const AHEAD_LEGEND = '   ▚ model, ahead on a guess'
const LEGEND = '▒ model   · waiting   ▓ tool, early   █ tool, confirmed   × discarded'

/** Draws a run as text: one line for each turn of the model, and one for each call. */
export function formatTimeline(
  { turns, calls, durationMs }: Pick<RunRecord, 'turns' | 'calls' | 'durationMs'>,
  { width = 48, scaleMs = durationMs }: TimelineOptions = {},
): string {
  const cell = (time: number) => Math.min(width - 1, Math.floor((time / (scaleMs || 1)) * width))
  const draw = (spans: Span[]) => {
    const cells = Array<string>(width).fill(' ')
    for (const [from, to, mark] of spans) cells.fill(mark, cell(from), cell(to) + 1)
    return cells.join('')
  }
  const groups = turns.map((turn) => [
    { label: plain(turn.agent), bar: draw(spansOfTurn(turn)), note: noteOfTurn(turn) },
  ])
  // A background call is recorded when its result is delivered, which may be turns later.
  for (const call of calls.toSorted((a, b) => a.times.calledAt - b.times.calledAt)) {
    const label = `  ${plain(call.toolName)}`
    groups[call.turn - 1]?.push({ label, bar: draw(spansOf(call)), note: noteOf(call, turns) })
  }
  const rows = groups.flat()
  const labelWidth = Math.max(0, ...rows.map(({ label }) => label.length))
  const lines = rows.map(({ label, bar, note }) => `${label.padEnd(labelWidth)} │${bar}│ ${note}`)
  const background = calls.some(({ times }) => times.backgroundAt !== undefined)
  const ahead = turns.some(({ headStartMs }) => headStartMs)
  const legend = LEGEND + (background ? BACKGROUND_LEGEND : '') + (ahead ? AHEAD_LEGEND : '')
  return [...lines, `${ms(durationMs)} in all   ${legend}`].join('\n')
}

function spansOfTurn({ startedAt, endedAt, headStartMs, wrongGuess }: TurnRecord): Span[] {
  const spans: Span[] = [[startedAt, endedAt, '▒']]
  if (wrongGuess) spans.unshift([wrongGuess.startedAt, wrongGuess.endedAt, '×'])
  if (headStartMs) spans.push([startedAt, startedAt + headStartMs, '▚'])
  return spans
}

function noteOfTurn({ startedAt, endedAt, cut, headStartMs, wrongGuess }: TurnRecord): string {
  const notes = [ms(endedAt - startedAt)]
  if (cut) notes.push('cut')
  if (headStartMs) notes.push(`${ms(headStartMs)} head start`)
  if (wrongGuess) notes.push('after a wrong guess')
  return notes.join(', ')
}

function spansOf({ times }: CallRecord): Span[] {
  const { calledAt, confirmedAt = Infinity, endedAt, attempts } = times
  const spans: Span[] = [[calledAt, endedAt, '·']]
  for (const { startedAt, endedAt, discarded } of attempts) {
    if (discarded !== undefined) spans.push([startedAt, endedAt, '×'])
    else if (startedAt < confirmedAt) spans.push([startedAt, Math.min(endedAt, confirmedAt), '▓'])
    if (discarded === undefined && endedAt >= confirmedAt) {
      spans.push([Math.max(startedAt, confirmedAt), endedAt, '█'])
    }
  }
  if (times.backgroundAt !== undefined) spans.push([times.backgroundAt, endedAt, '░'])
  return spans
}

function noteOf(call: CallRecord, turns: TurnRecord[]): string {
  const { status, rejected, headStartMs, attempts, turn, times } = call
  const notes = [rejected ? 'rejected' : status]
  if (headStartMs >= 1) notes.push(`${ms(headStartMs)} head start`)
  if (attempts > 1) notes.push(`${attempts} attempts`)
  if (times.backgroundAt !== undefined) {
    const beside = turns.slice(turn).filter(({ startedAt }) => startedAt < times.endedAt).length
    if (beside > 0) notes.push(`beside ${beside} ${beside === 1 ? 'turn' : 'turns'}`)
  }
  return notes.join(', ')
}

function ms(time: number): string {
  return `${Math.round(time)} ms`
}

/** A model can call a tool by any name, and this text goes to terminals. */
function plain(name: string): string {
  const characters = Array.from(name.replace(/[\p{Cc}\p{Cf}\p{Zl}\p{Zp}]/gu, '?'))
  const long = characters.length > LABEL_WIDTH
  return long ? `${characters.slice(0, LABEL_WIDTH - 1).join('')}…` : characters.join('')
}
