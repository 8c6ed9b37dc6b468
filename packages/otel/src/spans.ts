import type { HookEvents, Usage } from '@forerun/hooks'
import { SpanStatusCode, type Attributes, type Span } from '@opentelemetry/api'

/** An error as hooks get it. */
export type Failure = HookEvents['onAgentError']['error']

/** Turns the time of an event into the time of a span. */
export type Clock = (time: number) => number

/**
 * Events are timed on the monotonic clock, which drifts from the wall clock in a long-lived process.
 * Other spans of the trace use the wall clock, so each run measures the gap anew.
 */
export function wallClock(): Clock {
  const gap = Date.now() - (performance.timeOrigin + performance.now())
  return (time) => time + gap
}

/** Marks a span as failed. The message counts as content. */
export function markFailed(span: Span, error: Failure, captureContent: boolean | undefined): void {
  span.setAttribute('error.type', error.code)
  span.setStatus({ code: SpanStatusCode.ERROR, ...(captureContent && { message: error.message }) })
}

/** The conventions' attributes for token counts. */
export function usageAttributes(usage: Partial<Usage>): Attributes {
  return {
    'gen_ai.usage.input_tokens': usage.inputTokens,
    'gen_ai.usage.output_tokens': usage.outputTokens,
    'gen_ai.usage.cache_read.input_tokens': usage.cachedInputTokens,
    'gen_ai.usage.cache_write.input_tokens': usage.cacheWriteTokens,
    // The older name, which many backends still read.
    'gen_ai.usage.cache_creation.input_tokens': usage.cacheWriteTokens,
    'gen_ai.usage.reasoning.output_tokens': usage.reasoningTokens,
    'forerun.usage.estimated': usage.incomplete ? true : undefined,
  }
}

/** Content as an attribute's value: text as it is, anything else as JSON. */
export function toText(value: unknown): string | undefined {
  try {
    return typeof value === 'string' ? value : JSON.stringify(value)
  } catch {
    return '(not JSON)'
  }
}
