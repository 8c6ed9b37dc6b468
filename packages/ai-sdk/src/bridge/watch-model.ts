import { gateway, wrapLanguageModel, type LanguageModel } from 'ai'
import type { Step } from './step.js'

type WrappedModel = ReturnType<typeof wrapLanguageModel>
type Stream = Awaited<ReturnType<WrappedModel['doStream']>>['stream']

/** What the SDK asks of a provider. */
export type StreamParams = Parameters<WrappedModel['doStream']>[0]
/** What a provider streams. */
export type StreamPart = Stream extends ReadableStream<infer Part> ? Part : never

/**
 * Shows `step` the provider's own stream, unchanged. A tool's input callbacks would not do: they
 * see neither other tools' calls nor the turn's end, and `streamRetries` holds them back.
 */
export function watchModel(model: LanguageModel, step: Step): WrappedModel {
  return wrapLanguageModel({
    model:
      typeof model === 'string'
        ? (globalThis.AI_SDK_DEFAULT_PROVIDER ?? gateway).languageModel(model)
        : model,
    middleware: {
      async wrapStream({ doStream, params }) {
        const result = await doStream()
        return { ...result, stream: watchStream(result.stream, step.watch(params), step) }
      },
    },
  })
}

function watchStream(stream: Stream, onPart: (part: StreamPart) => void, step: Step): Stream {
  const reader = stream.getReader()
  let over = false
  const abandon = (why: string, cause?: unknown) => {
    // Once is enough, and after a retry the step's calls belong to another stream.
    if (!over) void step.abandon(why, cause)
    over = true
  }
  let finished = false
  return new ReadableStream<StreamPart>({
    async pull(controller) {
      const next = await reader.read().catch((error: unknown) => {
        abandon("the model's stream failed", error)
        throw error
      })
      if (over) return
      if (next.done) {
        if (!finished) abandon("the model's stream ended before the turn did")
        controller.close()
        return
      }
      finished ||= next.value.type === 'finish'
      onPart(next.value)
      controller.enqueue(next.value)
    },
    cancel(reason) {
      abandon("the model's stream was given up", reason)
      return reader.cancel(reason)
    },
  })
}
