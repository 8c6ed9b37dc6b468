// Scripts whose model reads the history, so that every runtime gets the turns that it has earned.
import { ok } from 'node:assert'
import { setTimeout as sleep } from 'node:timers/promises'
import type { ChatRequest, ScriptedTurn } from '@forerun/scripted-server'
import { z } from 'zod'
import { charsIn, filler, FINAL_TEXT, HELD_MS, PACE, streamMs, type Work } from '../scenarios.js'

/** What a turn takes before its first token. */
export const FIRST_TOKEN_MS = 300
export const TESTS_MS = 3000
export const PASSED = 'All tests passed.'

const NOTED = 'Noted.'
const OUTSIDE = 'That path is outside the project.'
const OTHER_TURNS = 3
const OTHER_TURN_MS = 1000
const CHECK_MS = 2000
const REPORT_MS = 2000

const callOf = (name: string, args: object) => ({
  toolCalls: [{ name, arguments: JSON.stringify(args) }],
})
const RUN_TESTS = callOf('run_tests', { suite: 'all' })
const NOTE = callOf('note', {
  text: filler(charsIn(OTHER_TURN_MS - FIRST_TOKEN_MS) - '{"text":""}'.length),
})
const PATH = { path: '../notes.md' }
const WRITE = callOf('write', { ...PATH, content: filler(20_000) })

function work(name: string, field: string, perform: Work['perform'], more = {}): Work {
  const parameters = z.object({ [field]: z.string(), ...more })
  return { name, parameters, field, reads: 'field', perform }
}
const tests = work('run_tests', 'suite', () => sleep(TESTS_MS, PASSED))
const check = work('run_tests', 'suite', () => sleep(CHECK_MS, PASSED))
const note = work('note', 'text', () => Promise.resolve(NOTED))
const write = work('write', 'path', () => Promise.resolve(OUTSIDE), {
  content: z.string(),
})

const isFirst = ({ messages }: ChatRequest) => !messages.some(({ role }) => role === 'assistant')
const countResults = ({ messages }: ChatRequest, text: string) =>
  messages.filter(({ role, content }) => role === 'tool' && JSON.stringify(content).includes(text))
    .length

/** Runs the tests, takes `otherTurns` that do not need them, and answers once they have passed. */
function behindTests(otherTurns: number) {
  return (request: ChatRequest): ScriptedTurn => {
    if (isFirst(request)) return RUN_TESTS
    if (countResults(request, NOTED) < otherTurns) return NOTE
    return countResults(request, PASSED) === 1 ? { text: FINAL_TEXT } : callOf('wait', {})
  }
}

/** Only a report on the real result ends in the final text. */
function reportOnCheck(request: ChatRequest): ScriptedTurn {
  if (isFirst(request)) return RUN_TESTS
  const ending = countResults(request, PASSED) === 1 ? FINAL_TEXT : ''
  return { text: filler(charsIn(REPORT_MS - FIRST_TOKEN_MS) - ending.length) + ending }
}

function doomedWrite(request: ChatRequest): ScriptedTurn {
  if (isFirst(request)) return WRITE
  ok(countResults(request, OUTSIDE) === 1, 'The model was not told why the write failed')
  return { text: FINAL_TEXT }
}

export const SCRIPTS = {
  checks: { ...PACE, tools: [check], reply: reportOnCheck },
  goesOn: { ...PACE, tools: [tests, note], reply: behindTests(OTHER_TURNS) },
  waits: { ...PACE, tools: [tests], reply: behindTests(0) },
  // At the usual pace, a runtime that reads all of this would take most of a minute.
  doomed: { ...PACE, tokensPerSecond: 1000, tools: [write], reply: doomedWrite },
}

export type ScriptName = keyof typeof SCRIPTS

/** The characters that the model writes in a turn. */
export function charsOf({ text = '', toolCalls = [] }: ScriptedTurn): number {
  return text.length + toolCalls.map((call) => call.arguments).join('').length
}

const turnMs = (turn: ScriptedTurn) => FIRST_TOKEN_MS + streamMs(charsOf(turn))

/** The time of `goesOn` if the other turns are taken while the tests run. */
export const IDEAL_MS =
  turnMs(RUN_TESTS) + Math.max(TESTS_MS, OTHER_TURNS * turnMs(NOTE)) + turnMs({ text: FINAL_TEXT })

/** The time of `checks` if the report begins as soon as a guess may go out. */
export const GUESSED_MS = turnMs(RUN_TESTS) + Math.max(CHECK_MS, HELD_MS + REPORT_MS)

/** How long after its request the path of the doomed write has streamed. */
export const PATH_MS =
  FIRST_TOKEN_MS +
  (Math.ceil((JSON.stringify(PATH).length - 1) / PACE.charsPerToken) * 1000) /
    SCRIPTS.doomed.tokensPerSecond
