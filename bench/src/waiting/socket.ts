import { equal } from 'node:assert'
import { createOpenAI } from '@ai-sdk/openai'
import { openaiResponses } from '@forerun/adapter-openai'
import { defineAgent, defineTool, run } from '@forerun/runner'
import { startSocketServer, type SocketScript } from '@forerun/scripted-server/socket'
import * as agents from '@openai/agents'
import { isStepCount, streamText, tool } from 'ai'
import OpenAI from 'openai'
import { z } from 'zod'
import { sum } from '../measure.js'
import { figure, type Report } from '../report.js'

const TURNS = 50
const SHOWN = [2, TURNS]
const FILE = 'A line of text.\n'.repeat(125)
const instructions = 'Read the files one by one. '.repeat(40)
const schema = z.object({ path: z.string() })
const read = { name: 'read', description: 'Reads a file.', execute: () => FILE }
const SOCKET = 'Forerun, socket'

type Play = (baseURL: string) => Promise<unknown>
const clientOf = (baseURL: string) => new OpenAI({ baseURL, apiKey: 'unused', maxRetries: 0 })

function forerun(transport: 'http' | 'websocket'): Play {
  return async (baseURL) => {
    const client = clientOf(baseURL)
    const model = openaiResponses({ client, model: 'scripted', store: false, transport })
    const tools = [defineTool({ ...read, schema })]
    const agent = defineAgent({ name: 'bench', model, instructions, tools })
    return (await run(agent, 'go', { maxTurns: TURNS })).output
  }
}

const ai: Play = async (baseURL) =>
  streamText({
    model: createOpenAI({ baseURL, apiKey: 'unused' }).responses('scripted'),
    instructions,
    prompt: 'go',
    tools: { read: tool({ ...read, inputSchema: schema }) },
    stopWhen: isStepCount(TURNS),
    providerOptions: { openai: { store: false } },
    telemetry: { isEnabled: false },
  }).text

const openaiAgents: Play = async (baseURL) => {
  // The package installs an exporter that would send traces to OpenAI.
  agents.setTracingDisabled(true)
  agents.setTraceProcessors([])
  // The package is typed against its own copy of the client.
  const model = new agents.OpenAIResponsesModel(clientOf(baseURL) as never, 'scripted')
  const tools = [agents.tool({ ...read, parameters: schema })]
  const modelSettings = { store: false }
  const agent = new agents.Agent({ name: 'bench', model, instructions, tools, modelSettings })
  const runner = new agents.Runner({ tracingDisabled: true })
  const result = await runner.run(agent, 'go', { stream: true, maxTurns: TURNS })
  const events = result[Symbol.asyncIterator]()
  while (!(await events.next()).done);
  await result.completed
  return result.finalOutput
}

/** It goes on only if the history that it sees holds every file so far. */
const turns: SocketScript['turns'] = ({ input }) => {
  const count = input.filter(({ output }) => output === FILE).length
  if (count === TURNS - 1) return { text: 'Done.' }
  const serial = String(count).padStart(2, '0')
  return { toolCalls: [{ id: `call_${serial}`, name: 'read', arguments: `{"path":"${serial}"}` }] }
}

async function bytesOf(play: Play): Promise<number[]> {
  const server = await startSocketServer({ turns })
  try {
    equal(await play(server.baseURL), 'Done.')
    equal(server.requests.length, TURNS)
    return server.requests.map(({ bytes }) => bytes)
  } finally {
    await server.close()
  }
}

/** Counts the bytes of each request of a long run, as the server gets them. */
export async function benchmarkSocket(): Promise<Report> {
  const plays = {
    [SOCKET]: forerun('websocket'),
    'Forerun, HTTP': forerun('http'),
    '`ai`, HTTP': ai,
    '`@openai/agents`, HTTP': openaiAgents,
  }
  const sizes = new Map<string, number[]>()
  for (const [name, play] of Object.entries(plays)) sizes.set(name, await bytesOf(play))
  const [, second = NaN, ...later] = sizes.get(SOCKET) ?? []
  const growth = Math.max(...later) - second
  return {
    rows: [
      {
        work: `${TURNS} turns over the socket`,
        target: 'no request is larger than the second',
        measured: `${growth < 0 ? '' : '+'}${figure(growth)} bytes`,
        met: growth <= 0,
        detail: true,
      },
    ],
    tables: [
      {
        caption: 'Bytes in the body of a request:',
        cells: [
          ['runtime', ...SHOWN.map((turn) => `turn ${turn}`), 'all turns'],
          ...Array.from(sizes, ([name, bytes]) => [
            name,
            ...SHOWN.map((turn) => figure(bytes[turn - 1] ?? NaN)),
            figure(sum(bytes)),
          ]),
        ],
      },
    ],
  }
}
