import { equal, ok } from 'node:assert'
import { defineTool, run } from '@forerun/runner'
import { startScriptedServer, type ChatRequest, type ScriptedTurn } from '@forerun/scripted-server'
import { z } from 'zod'
import { figure, percent, type Report } from '../report.js'
import { forerunAgent } from '../runtimes/forerun.js'
import { FINAL_TEXT } from '../scenarios.js'

const VERBS = 'list get create update delete search archive restore label assign'.split(' ')
const NOUNS = (
  'issue comment review branch commit release milestone project team member ' +
  'webhook secret workflow artifact package'
).split(' ')
const WANTED = 'archive_milestone'

/** Tools of about the size of an MCP server's. Each answers with its name. */
function toolsOf(defer: boolean) {
  return VERBS.flatMap((verb) =>
    NOUNS.map((noun) =>
      defineTool({
        name: `${verb}_${noun}`,
        description: `Use this to ${verb} one ${noun} of a repository that the user has access to.`,
        schema: z.object({
          owner: z.string().describe('The account that owns the repository.'),
          repo: z.string().describe('The name of the repository.'),
          id: z.number().describe(`The number of the ${noun}.`),
        }),
        defer,
        execute: () => `${verb}_${noun}`,
      }),
    ),
  )
}

/** It calls the wanted tool if the request offers it, and else searches for it. */
function turns({ messages, tools }: ChatRequest): ScriptedTurn {
  if (messages.at(-1)?.content === WANTED) return { text: FINAL_TEXT }
  const call = JSON.stringify(tools).includes(`"${WANTED}"`)
    ? { name: WANTED, arguments: '{"owner":"ann","repo":"notes","id":7}' }
    : { name: 'find_tools', arguments: '{"query":"archive a milestone"}' }
  return { toolCalls: [call] }
}

async function bytesOf(defer: boolean): Promise<number[]> {
  const server = await startScriptedServer({ turns, tokensPerSecond: Infinity })
  try {
    equal((await run(forerunAgent(server.baseURL, toolsOf(defer)), 'go')).output, FINAL_TEXT)
    return server.requests.map(({ body }) => Buffer.byteLength(JSON.stringify(body)))
  } finally {
    await server.close()
  }
}

/** Counts the bytes of each request of a run that needs one of many tools. */
export async function benchmarkDefer(): Promise<Report> {
  const sizes = { deferred: await bytesOf(true), 'all sent': await bytesOf(false) }
  const [[small], [large]] = [sizes.deferred, sizes['all sent']]
  ok(small && large)
  return {
    rows: [
      {
        work: `the first request, with ${VERBS.length * NOUNS.length} deferred tools`,
        target: 'at most 10%',
        measured: `${percent(small / large, 1)} of ${figure(large)} bytes`,
        met: small <= large / 10,
      },
    ],
    tables: [
      {
        detail: true,
        caption: 'Bytes in the body of each request:',
        cells: [
          ['tools', 'requests'],
          ...Object.entries(sizes).map(([name, all]) => [
            name,
            all.map((n) => figure(n)).join('; '),
          ]),
        ],
      },
    ],
  }
}
