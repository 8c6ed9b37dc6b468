import { setTimeout as sleep } from 'node:timers/promises'
import type { ScriptedCall } from '@forerun/scripted-server'
import { z } from 'zod'

/** A tool that any runtime can run. It needs one field of its arguments. */
export interface Work {
  name: string
  parameters: z.ZodObject
  field: string
  /** How a runtime that has partial arguments may hand the field over. */
  reads: 'field' | 'items' | 'text'
  /** Gets the field's elements, the pieces of its text, or just its value. */
  perform(pieces: AsyncIterable<unknown> | Iterable<unknown>): Promise<string>
}

/** Two turns: the model makes `calls`, has to be sent `results`, and answers `FINAL_TEXT`. */
export interface Scenario {
  tools: Work[]
  calls: ScriptedCall[]
  results: string[]
}

/** A scenario at `PACE`. */
export interface PacedScenario extends Scenario {
  title: string
  /** The time it takes if all work starts the moment that its input has streamed. */
  idealMs: number
}

export const FINAL_TEXT = 'Done.'
export const PACE = { tokensPerSecond: 100, charsPerToken: 4 }
/** How long calls hold a turn before the runner sends a guess. */
export const HELD_MS = 300

const MS_PER_TOKEN = 1000 / PACE.tokensPerSecond
/** How long that many characters take at `PACE`. */
export const streamMs = (chars: number) => Math.ceil(chars / PACE.charsPerToken) * MS_PER_TOKEN
/** How many characters stream in that time. */
export const charsIn = (ms: number) => (ms / MS_PER_TOKEN) * PACE.charsPerToken
export const filler = (length: number) => ''.padEnd(length, 'lorem-ipsum-')
const ANSWER_MS = streamMs(FINAL_TEXT.length)

/** When the closing quote of the string `value` in `json` has streamed. */
function readyMs(json: string, value: string): number {
  return streamMs(json.indexOf(`"${value}"`) + value.length + 2)
}

/** Takes `ms` for each piece, one at a time, and says how much it got. */
function work(name: string, shape: z.ZodRawShape, reads: Work['reads'], ms: number): Work {
  return {
    name,
    parameters: z.object(shape),
    field: Object.keys(shape)[0] ?? '',
    reads,
    async perform(pieces) {
      let length = 0
      for await (const piece of pieces) {
        length += (piece as string).length
        if (ms > 0) await sleep(ms)
      }
      return resultOf(name, length)
    },
  }
}

function resultOf(name: string, length: number): string {
  return `${name} read ${length} characters`
}

/** `query` comes first, and is all that the tool needs. The rest streams for `restMs`. */
function earlyField(toolMs: number, restMs: number): PacedScenario {
  // At this length, a closing brace right after it comes in the same token.
  const query = 'tide tables for Oslo'
  const rest = filler(charsIn(restMs) - ',"rationale":""}'.length)
  const shape = { query: z.string(), ...(restMs > 0 && { rationale: z.string() }) }
  const json = JSON.stringify({ query, ...(restMs > 0 && { rationale: rest }) })
  return {
    title: 'an early field',
    tools: [work('search', shape, 'field', toolMs)],
    calls: [{ name: 'search', arguments: json }],
    results: [resultOf('search', query.length)],
    idealMs: Math.max(readyMs(json, query) + toolMs, streamMs(json.length)) + ANSWER_MS,
  }
}

function threeCalls(): PacedScenario {
  const callMs = 700
  const tools = Object.entries({ slow: 2000, medium: 1000, fast: 300 })
  const input = filler(charsIn(callMs) - '{"input":""}'.length)
  return {
    title: 'three calls in a row',
    tools: tools.map(([name, ms]) => work(name, { input: z.string() }, 'field', ms)),
    calls: tools.map(([name]) => ({ name, arguments: JSON.stringify({ input }) })),
    results: tools.map(([name]) => resultOf(name, input.length)),
    idealMs: Math.max(...tools.map(([, ms], index) => (index + 1) * callMs + ms)) + ANSWER_MS,
  }
}

function streamedList(): PacedScenario {
  const itemMs = 500
  const paths = Array.from({ length: 7 }, (_, index) => `${index}/${filler(142)}`)
  paths.push(filler(charsIn(3000) - JSON.stringify({ paths: [...paths, ''] }).length).toUpperCase())
  const json = JSON.stringify({ paths })
  return {
    title: 'a streamed list',
    tools: [work('read_all', { paths: z.array(z.string()) }, 'items', itemMs)],
    calls: [{ name: 'read_all', arguments: json }],
    results: [resultOf('read_all', paths.join('').length)],
    idealMs:
      paths.reduce((free, path) => Math.max(free, readyMs(json, path)) + itemMs, 0) + ANSWER_MS,
  }
}

export const scenarios = { S1: earlyField(1500, 1500), S2: threeCalls(), S4: streamedList() }

/** One small call to a tool that takes no time. */
function shortRun(): Scenario {
  return earlyField(0, 100)
}

/** One call with `size` characters of source-like text, to a tool that takes no time. */
function longText(size: number): Scenario {
  const content = ''.padEnd(size, 'export const greeting = "lorem ipsum dolor sit amet"\n')
  return {
    tools: [work('write', { content: z.string() }, 'text', 0)],
    calls: [{ name: 'write', arguments: JSON.stringify({ content }) }],
    results: [resultOf('write', size)],
  }
}

/** A scenario by name or by its parameters, so that another process can build the same one. */
export type ScenarioKey =
  keyof typeof scenarios | 'short' | { textSize: number } | { toolMs: number; restMs: number }

export function scenarioOf(key: ScenarioKey): Scenario {
  if (typeof key === 'string') return key === 'short' ? shortRun() : scenarios[key]
  return 'textSize' in key ? longText(key.textSize) : earlyField(key.toolMs, key.restMs)
}
