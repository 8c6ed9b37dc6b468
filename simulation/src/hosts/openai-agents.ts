// An app on `ForerunRunner`, with the SDK's own Chat Completions model over a scripted client.

import { ForerunRunner, forerunTool } from '@forerun/openai-agents'
import type { Message, ToolCall } from '@forerun/tool-context'
import {
  Agent,
  OpenAIChatCompletionsModel,
  setTraceProcessors,
  setTracingDisabled,
  tool,
  type RunState,
} from '@openai/agents'
import { expectationOf } from '../oracle/expectation.js'
import type { Call } from '../scenario/types.js'
import { nextTurn, speak, type Said } from '../world/model.js'
import type { Outcome } from '../world/records.js'
import { toolsOf } from '../world/tools.js'
import type { World } from '../world/world.js'
import { TOOL_FEATURES, type Host } from './host.js'

// The SDK installs an exporter that would send traces to OpenAI.
setTraceProcessors([])
setTracingDisabled(true)

type Client = ConstructorParameters<typeof OpenAIChatCompletionsModel>[0]

interface ChatMessage {
  role: string
  content: string
  tool_call_id?: string
  tool_calls?: { id: string; function: { name: string } }[]
}

const REASONS: Record<string, string> = { 'tool-calls': 'tool_calls', filtered: 'content_filter' }
const own = tool({
  name: 'own',
  description: '',
  parameters: { type: 'object', properties: {}, required: [], additionalProperties: false },
  execute: () => 'Own result.',
})

export const host: Host = {
  loop: 'sdk',
  features: [...TOOL_FEATURES, 'ownTool'],
  mishaps: ['length', 'filtered', 'error'],
  confirming: ['stop', 'tool-calls', 'length'],
  opensOnText: true,
  play: (world) => converse(world).catch((error: unknown) => ({ status: 'failed', error })),
}

async function converse(world: World): Promise<Outcome> {
  const { maxConcurrent, reader } = world.scenario
  const model = new OpenAIChatCompletionsModel(clientOf(world), 'scripted')
  const tools = [...toolsOf(world).map((each) => forerunTool(each)), own]
  const agent = new Agent({ name: 'first', model, tools })
  const runner = new ForerunRunner({ ...world.observers(), early: world.early })
  const { signal } = world.controller
  const options = { signal, toolExecution: { maxFunctionToolConcurrency: maxConcurrent } }
  for (let input: string | RunState<undefined, typeof agent> = 'go'; ;) {
    const result: Awaited<ReturnType<typeof once>> = await once(input)
    signal.throwIfAborted()
    const { interruptions, state } = result
    if (interruptions.length === 0) return { status: 'completed', output: result.finalOutput }
    for (const item of interruptions) {
      const { callId, name } = item.rawItem as { callId: string; name: string }
      const call = world.madeCall({ callId, toolName: name })
      if (isOnlyPutOff(world, call)) continue
      if (world.decide(call) === true) state.approve(item)
      else state.reject(item)
    }
    world.resumes++
    input = state
  }

  async function once(input: string | RunState<undefined, typeof agent>) {
    if (reader === 'no stream') return runner.run(agent, input, options)
    const result = await runner.run(agent, input, { ...options, stream: true })
    await result.completed
    return result
  }
}

/** A call that has to follow a pending one is an interruption too, and needs no decision. */
function isOnlyPutOff(world: World, call: Call): boolean {
  const { fate, needsApproval } = expectationOf(world, call)
  return fate === 'runs' && !needsApproval
}

function clientOf(world: World): Client {
  function create(body: { messages: ChatMessage[]; stream: boolean }, { signal }: RequestInit) {
    const messages = toMessages(body.messages)
    const turn = nextTurn(world, messages)
    const speech = speak(world, { turn, agent: 'first', messages, signal: signal ?? undefined })
    return body.stream ? Promise.resolve(toChunks(speech)) : toCompletion(speech)
  }
  const client: unknown = { baseURL: 'simulation', chat: { completions: { create } } }
  return client as Client
}

async function* toChunks(speech: AsyncIterable<Said>): AsyncGenerator<object> {
  const chunk = (delta: object, finish_reason: string | null = null) => ({
    id: 'chunk',
    object: 'chat.completion.chunk',
    choices: [{ index: 0, delta, finish_reason }],
  })
  for await (const said of speech) {
    if (said.type === 'text') yield chunk({ content: said.delta })
    else if (said.type === 'finish') yield chunk({}, REASONS[said.reason] ?? said.reason)
    else {
      const { call } = said
      const piece =
        said.type === 'start' ? toChatCall(call, '') : { function: { arguments: said.delta } }
      yield chunk({ tool_calls: [{ index: call.turn.calls.indexOf(call), ...piece }] })
    }
  }
}

async function toCompletion(speech: AsyncIterable<Said>): Promise<object> {
  const message = { role: 'assistant', content: '', tool_calls: [] as object[] }
  let reason = ''
  for await (const said of speech) {
    if (said.type === 'text') message.content += said.delta
    else if (said.type === 'start')
      message.tool_calls.push(toChatCall(said.call, asStreamed(said.call)))
    else if (said.type === 'finish') reason = REASONS[said.reason] ?? said.reason
  }
  return { id: 'whole', choices: [{ index: 0, message, finish_reason: reason }] }
}

/** The SDK drops a stray `{}` only from a stream, which is its own difference and not Forerun's. */
function asStreamed({ text }: Call): string {
  return text.replace(/^{}(?={)/, '')
}

function toChatCall({ id, toolName }: Call, text: string): object {
  return { id, type: 'function', function: { name: toolName, arguments: text } }
}

function toMessages(chat: ChatMessage[]): Message[] {
  const names = new Map<string, string>()
  return chat.flatMap(
    ({ role, content, tool_call_id: callId = '', tool_calls = [] }): Message[] => {
      if (role === 'user') return [{ role, content }]
      if (role === 'tool') return [{ role, callId, toolName: names.get(callId) ?? '', content }]
      const toolCalls = tool_calls.map(({ id, function: { name } }): ToolCall => {
        names.set(id, name)
        return { callId: id, toolName: name, args: {} }
      })
      // The SDK sends a turn's text apart from its calls, or with them.
      return toolCalls.length > 0 ? [{ role: 'assistant', content: '', toolCalls }] : []
    },
  )
}
