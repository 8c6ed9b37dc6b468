import type { FinishReason, HookEvent, HookEvents, ModelInfo, Usage } from '@forerun/hooks'
import { SpanKind, trace, type Attributes, type Context, type Span } from '@opentelemetry/api'
import type { OtelOptions } from './options.js'
import { providerName } from './provider.js'
import { markFailed, usageAttributes, type Clock, type Failure } from './spans.js'

/** Where new spans go, and how they are timed. */
export interface Parent {
  context: Context
  clock: Clock
}

/** How an agent's time in charge ended. */
export interface AgentEnding {
  status?: string
  refusal?: { reason: string } | undefined
  /** The agent that took over. */
  to?: string
  error?: Failure
}

const FINISH_REASONS: Partial<Record<FinishReason, string>> = {
  'tool-calls': 'tool_call',
  filtered: 'content_filter',
}

/** The span of one agent while it is in charge, and those of its model's turns. */
export class AgentTrace implements Parent {
  readonly context: Context
  readonly clock: Clock
  /** Where an agent that takes over goes: beside this one, or under it if this is the trace's root. */
  readonly successor: Parent
  readonly #options: OtelOptions
  readonly #span: Span
  readonly #usage: Partial<Usage> = {}
  #cutTurns: number | undefined
  #turn: { span: Span; asked: ModelInfo; stoppedAt?: number } | undefined

  constructor(options: OtelOptions, { agent, runId, time }: HookEvent, { context, clock }: Parent) {
    const attributes = {
      'gen_ai.operation.name': 'invoke_agent',
      'gen_ai.agent.name': agent.name,
      'gen_ai.agent.description': agent.description,
      'forerun.run.id': runId,
    }
    const name = `invoke_agent ${agent.name}`
    this.#options = options
    this.#span = options.tracer.startSpan(name, { attributes, startTime: clock(time) }, context)
    this.context = trace.setSpan(context, this.#span)
    this.clock = clock
    this.successor = { context: trace.getSpan(context) ? context : this.context, clock }
  }

  startTurn({ model, time }: HookEvents['onModelStart']): void {
    this.#span.setAttributes(labelsOf(model))
    this.#openTurn(model, time)
  }

  startSummary({ model, reason, time }: HookEvents['onCompactStart']): void {
    this.#openTurn(model, time).setAttribute('forerun.compact.reason', reason)
  }

  endSummary({ usage, tokensBefore, tokensAfter, error, time }: HookEvents['onCompactEnd']): void {
    this.#addUsage(usage)
    this.#turn?.span.setAttributes({
      'forerun.compact.tokens_before': tokensBefore,
      'forerun.compact.tokens_after': tokensAfter,
    })
    this.#closeTurn(time, error)
  }

  endTurn({
    usage,
    reason,
    model,
    cut,
    headStartMs,
    wrongGuess,
    time,
  }: HookEvents['onModelEnd']): void {
    if (wrongGuess) this.#addToTotal(wrongGuess.usage)
    this.#addUsage(usage)
    if (cut) this.#cutTurns = (this.#cutTurns ?? 0) + 1
    this.#turn?.span.setAttributes({
      ...answeredBy(this.#turn.asked, model),
      'gen_ai.response.finish_reasons': [FINISH_REASONS[reason] ?? reason],
      'forerun.model.cut': cut,
      'forerun.model.head_start_ms': headStartMs,
      'forerun.model.wrong_guess_tokens':
        wrongGuess && wrongGuess.usage.inputTokens + wrongGuess.usage.outputTokens,
    })
    this.#closeTurn(time)
  }

  failTurn({ error, willRetry, usage, time }: HookEvents['onModelError']): void {
    if (usage) this.#addUsage(usage)
    if (!this.#turn) return
    this.#turn.span.setAttribute('forerun.model.will_retry', willRetry)
    // A guardrail stops a request too. Only the run's end tells whether this is an error.
    if (error.code === 'aborted' && !willRetry) this.#turn.stoppedAt = time
    else this.#closeTurn(time, error)
  }

  steer({ time }: HookEvents['onSteer']): void {
    this.#span.addEvent('forerun.steer', this.clock(time))
  }

  end(time: number, { status, refusal, to, error }: AgentEnding): void {
    const { captureContent } = this.#options
    this.#closeTurn(this.#turn?.stoppedAt ?? time, error)
    this.#span.setAttributes({
      ...usageAttributes(this.#usage),
      'forerun.run.status': status,
      'forerun.run.cut_turns': this.#cutTurns,
      'forerun.run.refusal_reason': captureContent ? refusal?.reason : undefined,
      'forerun.handoff.to': to,
    })
    if (error) markFailed(this.#span, error, captureContent)
    this.#span.end(this.clock(time))
  }

  #openTurn(model: ModelInfo, time: number): Span {
    this.#closeTurn(time)
    const attributes = {
      'gen_ai.operation.name': 'chat',
      'gen_ai.request.stream': true,
      ...labelsOf(model),
    }
    const span = this.#options.tracer.startSpan(
      model.modelId ? `chat ${model.modelId}` : 'chat',
      { kind: SpanKind.CLIENT, attributes, startTime: this.clock(time) },
      this.context,
    )
    this.#turn = { span, asked: model }
    return span
  }

  #addUsage(usage: Usage): void {
    this.#turn?.span.setAttributes(usageAttributes(usage))
    this.#addToTotal(usage)
  }

  #addToTotal(usage: Usage): void {
    for (const key of Object.keys(usage) as (keyof Usage)[]) {
      const count = usage[key]
      if (count !== undefined) this.#usage[key] = (this.#usage[key] ?? 0) + count
    }
  }

  #closeTurn(time: number, error?: Failure): void {
    const span = this.#turn?.span
    this.#turn = undefined
    if (span && error) markFailed(span, error, this.#options.captureContent)
    span?.end(this.clock(time))
  }
}

function labelsOf({ provider, modelId }: ModelInfo): Attributes {
  return { 'gen_ai.provider.name': providerName(provider), 'gen_ai.request.model': modelId }
}

/** Names the model that answered, if it is another than the one that was asked. */
function answeredBy(asked: ModelInfo, { provider, modelId }: ModelInfo = asked): Attributes {
  if (provider === asked.provider && modelId === asked.modelId) return {}
  return { 'gen_ai.provider.name': providerName(provider), 'gen_ai.response.model': modelId }
}
