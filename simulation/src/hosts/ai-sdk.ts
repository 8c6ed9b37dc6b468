// An app on `streamText` and `withForerun`, over a provider that speaks the script.

import { withForerun } from '@forerun/ai-sdk'
import type { Message } from '@forerun/tool-context'
import {
  isStepCount,
  jsonSchema,
  streamText,
  tool,
  type ModelMessage,
  type ToolApprovalResponse,
  type wrapLanguageModel,
} from 'ai'
import type { Call } from '../scenario/types.js'
import { nextTurn, speak, type Said } from '../world/model.js'
import type { Outcome } from '../world/records.js'
import { toolsOf } from '../world/tools.js'
import type { World } from '../world/world.js'
import { TOOL_FEATURES, type Host } from './host.js'

type SdkModel = ReturnType<typeof wrapLanguageModel>
type Prompt = Parameters<SdkModel['doStream']>[0]['prompt']
type Part =
  Awaited<ReturnType<SdkModel['doStream']>>['stream'] extends ReadableStream<infer P> ? P : never

const own = tool({ inputSchema: jsonSchema({ type: 'object' }), execute: () => 'Own result.' })
const USAGE = {
  inputTokens: { total: 1, noCache: 1, cacheRead: 0, cacheWrite: 0 },
  outputTokens: { total: 2, text: 2, reasoning: 0 },
}

export const host: Host = {
  loop: 'sdk',
  features: [...TOOL_FEATURES, 'drift', 'ownTool', 'repeatedIds', 'resultLimit', 'unknownTool'],
  mishaps: ['length', 'filtered', 'error', 'eof'],
  confirming: ['stop', 'tool-calls'],
  play: (world) => converse(world).catch((error: unknown) => ({ status: 'failed', error })),
}

async function converse(world: World): Promise<Outcome> {
  const { maxConcurrent, limits } = world.scenario
  const options = withForerun(
    {
      model: modelOf(world),
      tools: { own },
      stopWhen: isStepCount(10),
      maxRetries: 0,
      toolCallConcurrency: maxConcurrent,
      abortSignal: world.controller.signal,
      onError() {},
    },
    {
      ...world.observers(),
      tools: toolsOf(world),
      early: world.early,
      maxResultLength: limits.maxResultLength,
    },
  )
  const messages: ModelMessage[] = [{ role: 'user', content: 'go' }]
  for (;;) {
    const result = streamText({ ...options, messages })
    const answers: ToolApprovalResponse[] = []
    const asked = []
    for await (const part of result.stream) {
      if (part.type === 'error') throw part.error
      if (part.type === 'tool-approval-request') asked.push(part)
    }
    world.controller.signal.throwIfAborted()
    const ended = world.requests.at(-1)?.end?.reason ?? ''
    if (asked.length === 0 || !host.confirming.includes(ended)) {
      return { status: 'completed', output: await result.text }
    }
    for (const { approvalId, toolCall } of asked) {
      const call = world.madeCall({ callId: toolCall.toolCallId, toolName: toolCall.toolName })
      const approved = world.decide(call, toolCall.input) === true
      answers.push({ type: 'tool-approval-response', approvalId, approved })
    }
    world.resumes++
    messages.push(...(await result.responseMessages), { role: 'tool', content: answers })
  }
}

function modelOf(world: World): SdkModel {
  return {
    specificationVersion: 'v4',
    provider: 'simulation',
    modelId: 'scripted',
    supportedUrls: {},
    doGenerate: () => Promise.reject(new Error('The scripted model only streams.')),
    doStream({ prompt, abortSignal: signal }) {
      const messages = toMessages(prompt)
      const asked = { turn: nextTurn(world, messages), agent: 'first', messages, signal }
      const parts = toParts(speak(world, asked))
      const stream = new ReadableStream<Part>({
        async pull(controller) {
          const step = await parts.next()
          if (step.done) controller.close()
          else controller.enqueue(step.value)
        },
      })
      return Promise.resolve({ stream })
    },
  }
}

async function* toParts(speech: AsyncIterable<Said>): AsyncGenerator<Part, void> {
  const calls: Call[] = []
  yield { type: 'text-start', id: 'text' }
  for await (const said of speech) {
    if (said.type === 'text') yield { type: 'text-delta', id: 'text', delta: said.delta }
    else if (said.type === 'delta') {
      yield { type: 'tool-input-delta', id: said.call.id, delta: said.delta }
    } else if (said.type === 'start') {
      calls.push(said.call)
      yield { type: 'tool-input-start', id: said.call.id, toolName: said.call.toolName }
    } else {
      yield { type: 'text-end', id: 'text' }
      for (const { id, toolName, text } of calls) {
        yield { type: 'tool-input-end', id }
        yield { type: 'tool-call', toolCallId: id, toolName, input: text }
      }
      const unified =
        said.reason === 'filtered' || said.reason === 'refusal' ? 'content-filter' : said.reason
      yield { type: 'finish', finishReason: { unified, raw: undefined }, usage: USAGE }
    }
  }
}

function toMessages(prompt: Prompt): Message[] {
  return prompt.flatMap(({ role, content }): Message[] => {
    if (role === 'assistant') {
      const toolCalls = content
        .filter((part) => part.type === 'tool-call')
        .map(({ toolCallId, toolName }) => ({ callId: toolCallId, toolName, args: {} }))
      return [{ role, content: '', toolCalls }]
    }
    if (role !== 'tool') return [{ role: 'user', content: 'go' }]
    return content
      .filter((part) => part.type === 'tool-result')
      .map(({ toolCallId, toolName, output }) => {
        const value = 'value' in output ? output.value : output.type
        const shown =
          output.type === 'content'
            ? value
            : typeof value === 'string'
              ? value
              : JSON.stringify(value)
        return { role, callId: toolCallId, toolName, content: shown as string }
      })
  })
}
