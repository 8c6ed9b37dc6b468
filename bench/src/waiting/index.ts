import { setTimeout as sleep } from 'node:timers/promises'
import { startScriptedServer, type RequestRecord } from '@forerun/scripted-server'
import { median, sum } from '../measure.js'
import { figure, times, type Report, type Row } from '../report.js'
import { PEERS } from '../runtimes/index.js'
import { takeTurns } from '../workers.js'
import type { WaitingRuntime } from './runtimes.js'
import {
  charsOf,
  FIRST_TOKEN_MS,
  GUESSED_MS,
  IDEAL_MS,
  PATH_MS,
  SCRIPTS,
  type ScriptName,
} from './scripts.js'
import type { Job, Timed } from './worker.js'

const ROUNDS = 3
const STAGGER_MS = 230
const RIGHT = 'Forerun, right guess'
const WRONG = 'Forerun, wrong guess'
const BACKGROUND = 'Forerun, background: true'
const LATE = 'Forerun, background at the last moment'

/** The medians of a runtime's runs. */
interface Measured {
  wallMs: number
  wrongGuessTokens: number
  turns: number
  inputTokens: number
  outputTokens: number
  /** From the first request to the second, as the server got them. */
  secondRequestMs: number
}

/** Times `expect`, background calls and `ctx.reject` over HTTP, beside the peers. */
export async function benchmarkWaiting(): Promise<Report> {
  // More rounds, since a few ms between two runtimes decide a target here.
  const checks = await measure('checks', [RIGHT, WRONG, 'Forerun', ...PEERS], 5)
  const goesOn = await measure('goesOn', [BACKGROUND, ...PEERS])
  const waits = await measure('waits', [BACKGROUND, LATE, 'Forerun', ...PEERS])
  const doomed = await measure('doomed', ['Forerun', ...PEERS])
  const wrongMs = checks[WRONG].wallMs - checks.Forerun.wallMs
  const { wrongGuessTokens } = checks[WRONG]
  const reactionMs = doomed.Forerun.secondRequestMs - PATH_MS
  return {
    rows: [
      nearIdeal('a right guess', checks[RIGHT].wallMs / GUESSED_MS),
      {
        work: 'a wrong guess',
        target: 'costs at most 10 ms, tokens reported',
        measured: `${figure(wrongMs)} ms, ${figure(wrongGuessTokens)} tokens`,
        met: wrongMs <= 10 && wrongGuessTokens > 0,
      },
      { ...nearIdeal('background', goesOn[BACKGROUND].wallMs / IDEAL_MS), detail: true },
      {
        work: 'a rejected write',
        target: 'the next request within 50 ms',
        measured: `${figure(reactionMs)} ms`,
        met: reactionMs <= 50,
        detail: true,
      },
    ],
    tables: [
      {
        caption: 'Wall time in ms:',
        cells: [
          ['scenario', 'Forerun', ...PEERS],
          line('a 2 s check, guessed right, then a 2 s turn', checks, RIGHT),
          line('the same, guessed wrong', checks, WRONG),
          line('a 3 s background tool, and 3 s of other turns', goesOn, BACKGROUND),
          line('the same, with nothing else to do', waits, BACKGROUND),
          line('a 20 KB write, rejected on its path', doomed, 'Forerun'),
        ],
      },
      {
        detail: true,
        caption: 'A model that cannot go on without the result:',
        cells: [
          ['runtime', 'ms', 'turns', 'input tokens', 'output tokens'],
          ...Object.entries(waits).map(
            ([runtime, { wallMs, turns, inputTokens, outputTokens }]) => [
              runtime,
              ...[wallMs, turns, inputTokens, outputTokens].map((value) => figure(value)),
            ],
          ),
        ],
      },
    ],
  }
}

function nearIdeal(work: string, ratio: number): Row {
  return { work, target: 'within 1.03× the ideal', measured: times(ratio, 3), met: ratio <= 1.03 }
}

function line<Ours extends WaitingRuntime>(
  title: string,
  measured: Record<NoInfer<Ours> | (typeof PEERS)[number], Measured>,
  ours: Ours,
): string[] {
  return [title, ...[ours, ...PEERS].map((runtime) => figure(measured[runtime].wallMs))]
}

/** Serves a script from this process, which is otherwise idle, and keeps the requests. */
export function serveScript(script: ScriptName) {
  const { reply, tokensPerSecond, charsPerToken } = SCRIPTS[script]
  return startScriptedServer({
    tokensPerSecond,
    charsPerToken,
    turns: (request) => sleep(FIRST_TOKEN_MS, reply(request)),
  })
}

async function measure<Name extends WaitingRuntime>(
  script: ScriptName,
  runtimes: Name[],
  count = ROUNDS,
): Promise<Record<Name, Measured>> {
  const served = await Promise.all(
    runtimes.map(async (runtime) => ({ runtime, server: await serveScript(script) })),
  )
  try {
    const jobs = served.map(({ runtime, server }): Job => ({
      runtime,
      script,
      baseURL: server.baseURL,
    }))
    const worker = new URL('worker.ts', import.meta.url)
    const rounds = await takeTurns<Timed>(worker, jobs, count, STAGGER_MS)
    const measured = served.map(({ runtime, server }, at): [Name, Measured] => {
      const medianOf = (key: keyof Timed) => median(rounds[at]?.map((one) => one[key]) ?? [])
      const timed = { wallMs: medianOf('ms'), wrongGuessTokens: medianOf('wrongGuessTokens') }
      return [runtime, { ...timed, ...countRequests(script, server.requests) }]
    })
    return Object.fromEntries(measured) as Record<Name, Measured>
  } finally {
    await Promise.all(served.map(({ server }) => server.close()))
  }
}

/** What a run cost, from the requests of one or more runs in a row. */
export function countRequests(script: ScriptName, requests: readonly RequestRecord[]) {
  const { reply, charsPerToken } = SCRIPTS[script]
  const runs: RequestRecord[][] = []
  for (const request of requests) {
    if (request.body.messages.length === 1) runs.push([])
    runs.at(-1)?.push(request)
  }
  const tokens = (chars: (request: RequestRecord) => number) =>
    median(runs.map((run) => sum(run.map((request) => Math.ceil(chars(request) / charsPerToken)))))
  return {
    turns: median(runs.map((run) => run.length)),
    inputTokens: tokens(({ body }) => JSON.stringify([body.tools, body.messages]).length),
    outputTokens: tokens(({ body }) => charsOf(reply(body))),
    secondRequestMs: median(runs.map(([a, b]) => (b?.startedAt ?? NaN) - (a?.startedAt ?? NaN))),
  }
}
