import type { FinishReason, HookEvent, HookEvents, Usage } from '@forerun/hooks'
import { SpanKind, trace, type Context, type Span } from '@opentelemetry/api'
import type { OtelOptions } from './options.js'
import { markFailed, usageAttributes, type Clock, type Failure } from './spans.js'

/** Where new spans go, and how they are timed. */
export interface Parent {
  context: Context
  clock: Clock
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
  #turn: Span | undefined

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

  startTurn({ model: { provider, modelId }, time }: HookEvents['onModelStart']): void {
    const labels = { 'gen_ai.provider.name': provider, 'gen_ai.request.model': modelId }
    const attributes = { 'gen_ai.operation.name': 'chat', 'gen_ai.request.stream': true, ...labels }
    this.#span.setAttributes(labels)
    this.#turn = this.#options.tracer.startSpan(
      modelId ? `chat ${modelId}` : 'chat',
      { kind: SpanKind.CLIENT, attributes, startTime: this.clock(time) },
      this.context,
    )
  }

  endTurn({ usage, reason, time }: HookEvents['onModelEnd']): void {
    for (const key of Object.keys(usage) as (keyof Usage)[]) {
      const count = usage[key]
      if (count !== undefined) this.#usage[key] = (this.#usage[key] ?? 0) + count
    }
    this.#turn?.setAttributes(usageAttributes(usage))
    this.#turn?.setAttribute('gen_ai.response.finish_reasons', [FINISH_REASONS[reason] ?? reason])
    this.#closeTurn(time)
  }

  failTurn({ error, willRetry, time }: HookEvents['onModelError']): void {
    this.#turn?.setAttribute('forerun.model.will_retry', willRetry)
    this.#closeTurn(time, error)
  }

  end(
    time: number,
    { status, to, error }: { status?: string; to?: string; error?: Failure },
  ): void {
    this.#closeTurn(time, error)
    this.#span.setAttributes({
      ...usageAttributes(this.#usage),
      'forerun.run.status': status,
      'forerun.handoff.to': to,
    })
    if (error) markFailed(this.#span, error, this.#options.captureContent)
    this.#span.end(this.clock(time))
  }

  #closeTurn(time: number, error?: Failure): void {
    if (this.#turn && error) markFailed(this.#turn, error, this.#options.captureContent)
    this.#turn?.end(this.clock(time))
    this.#turn = undefined
  }
}
