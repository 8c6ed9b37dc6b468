import { gateway, wrapLanguageModel, type LanguageModel } from 'ai'
import { sdkMajor } from '../sdk-major.js'
import type { Bridge } from './bridge.js'
import type { StepCalls } from './step-calls.js'
import type { Step } from './step.js'
import { withTextOnlyResults } from './text-only.js'

type WrappedModel = ReturnType<typeof wrapLanguageModel>
type Stream = Awaited<ReturnType<WrappedModel['doStream']>>['stream']
type Params = Parameters<WrappedModel['doStream']>[0]
type Part = Stream extends ReadableStream<infer Part> ? Part : never

/**
 * Shows `step` the provider's own stream, unchanged. A tool's input callbacks would not do: they
 * see neither other tools' calls nor the turn's end, and `streamRetries` holds them back.
 */
export function watchModel(
  given: LanguageModel,
  step: Step,
  bridge: Bridge,
  onRequest: (params: Params) => void,
): LanguageModel {
  const model =
    typeof given === 'string'
      ? (globalThis.AI_SDK_DEFAULT_PROVIDER ?? gateway).languageModel(given)
      : given
  // Version 6 converts an older model only if it is not wrapped.
  if (sdkMajor() === 6 && model.specificationVersion === 'v2') return model

  /** Version 6 has no `toolsContext`, so at a step's end its response's headers are the key to it. */
  function withStepKey<Result extends { response?: { headers?: object } }>(result: Result): Result {
    if (sdkMajor() > 6) return result
    const headers = { ...result.response?.headers }
    bridge.remember(step, headers)
    return { ...result, response: { ...result.response, headers } }
  }

  return wrapLanguageModel({
    model,
    middleware: {
      transformParams: (request) => Promise.resolve(withTextOnlyResults(request, bridge)),
      async wrapStream({ doStream, params }) {
        onRequest(params)
        const result = await doStream()
        const calls = step.begin(params.abortSignal)
        return withStepKey({
          ...result,
          stream: watch(result.stream, partReporter(calls, params), calls),
        })
      },
      async wrapGenerate({ doGenerate, params }) {
        const result = await doGenerate()
        const report = partReporter(step.begin(params.abortSignal, { early: false }), params)
        for (const part of result.content) if (part.type === 'tool-call') report(part)
        report({ ...result, type: 'finish' })
        return withStepKey(result)
      },
    },
  })
}

/** Gives the function that takes the parts of one answer to the engine. */
function partReporter(calls: StepCalls, { tools = [], toolChoice }: Params): (part: Part) => void {
  const { turn } = calls
  const streaming = new Map<string, { blank: boolean }>()
  const start = (callId: string, name: string, providerExecuted: boolean | undefined) => {
    // A model may name a tool that it was not offered, and the SDK does not run that.
    const offered = toolChoice?.type !== 'none' && tools.some((tool) => tool.name === name)
    calls.named(callId, name, offered && !providerExecuted ? undefined : 'foreign')
    const text = { blank: true }
    streaming.set(callId, text)
    return text
  }

  return (part) => {
    if (part.type === 'tool-input-start') {
      start(part.id, part.toolName, part.providerExecuted)
    } else if (part.type === 'tool-input-delta') {
      const text = streaming.get(part.id)
      if (!text || !part.delta) return
      text.blank = false
      turn.push(part.id, part.delta)
    } else if (part.type === 'tool-call') {
      const { toolCallId: id, toolName, providerExecuted } = part
      const { blank } = streaming.get(id) ?? start(id, toolName, providerExecuted)
      streaming.delete(id)
      if (blank) turn.push(id, part.input)
      turn.close(id)
    } else if (part.type === 'finish') {
      streaming.clear()
      const reason = part.finishReason.unified
      turn.finish(reason)
      // The SDK executes no call of such a turn, not even a whole one.
      if (reason === 'length') void turn.abandon('the turn ended with "length"')
    }
  }
}

function watch(stream: Stream, onPart: (part: Part) => void, calls: StepCalls): Stream {
  const reader = stream.getReader()
  let cancelled = false
  let finished = false
  return new ReadableStream<Part>({
    async pull(controller) {
      calls.sdkIsActive()
      const next = await reader.read().catch((error: unknown) => {
        void calls.abandon("the model's stream failed", error)
        throw error
      })
      if (cancelled) return
      if (next.done) {
        if (finished) calls.waitForSdk()
        else void calls.abandon("the model's stream ended before the turn did")
        controller.close()
        return
      }
      finished ||= next.value.type === 'finish'
      onPart(next.value)
      calls.waitForSdk()
      controller.enqueue(next.value)
    },
    cancel(reason) {
      cancelled = true
      void calls.abandon("the model's stream was given up", reason)
      return reader.cancel(reason)
    },
  })
}
