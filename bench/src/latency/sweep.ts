import { figure, type Report } from '../report.js'
import { wallTimes } from './wall-times.js'

const TOOL_MS = [0, 100, 500, 2000]
const REST_MS = [0, 100, 500, 2000]

/** Shows what an early start saves, by the tool's time and the time that the arguments still take. */
export async function benchmarkSweep(): Promise<Report> {
  const grid = TOOL_MS.flatMap((toolMs) => REST_MS.map((restMs) => ({ toolMs, restMs })))
  const wall = await wallTimes(['Forerun', 'Forerun, early: false'], grid)
  const cell = (at: number) => {
    const waiting = wall['Forerun, early: false'][at] ?? NaN
    const saved = waiting - (wall.Forerun[at] ?? NaN)
    // `+ 0` turns a rounded -0 into 0.
    return `${figure(Math.round(saved) + 0)} ms (${Math.round((100 * saved) / waiting) + 0}%)`
  }
  const lines = TOOL_MS.map((toolMs, line) => [
    `${figure(toolMs)} ms`,
    ...REST_MS.map((_, column) => cell(line * REST_MS.length + column)),
  ])
  const head = ['the tool takes', ...REST_MS.map((ms) => `${figure(ms)} ms still to stream`)]
  const caption = 'Time saved against `early: false`, and its share of the whole run:'
  return { rows: [], tables: [{ caption, cells: [head, ...lines] }] }
}
