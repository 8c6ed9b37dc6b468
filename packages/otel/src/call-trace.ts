import type { HookEvents, ToolEvent } from '@forerun/hooks'
import { trace, type Attributes, type Span } from '@opentelemetry/api'
import type { AgentEnding, Parent } from './agent-trace.js'
import type { OtelOptions } from './options.js'
import { markFailed, toText, type Failure } from './spans.js'

/** The spans of one call: one for each attempt, of which at most one is open. */
export class CallTrace {
  readonly #options: OtelOptions
  readonly #parent: Parent
  readonly #fields = new Map<string, unknown>()
  #span: Span | undefined
  #updates = 0

  constructor(options: OtelOptions, parent: Parent) {
    this.#options = options
    this.#parent = parent
  }

  /** Where the spans of an agent that serves this call go. */
  get inside(): Parent {
    const { context, clock } = this.#parent
    return { context: this.#span ? trace.setSpan(context, this.#span) : context, clock }
  }

  /** Called only with `captureContent`. */
  field({ field, value }: HookEvents['onToolField']): void {
    this.#fields.set(field, value)
  }

  start(event: HookEvents['onToolStart']): void {
    this.#open(event, `execute_tool ${event.tool.name}`, {
      'forerun.tool.attempt': event.attempt,
      'forerun.tool.early': event.early,
    })
  }

  progress({ data, time }: HookEvents['onToolProgress']): void {
    if (++this.#updates > (this.#options.maxProgressEvents ?? 32)) return
    const attributes = this.#content(() => ({ 'forerun.progress.data': toText(data) }))
    this.#span?.addEvent('forerun.tool.progress', attributes, this.#parent.clock(time))
  }

  background({ time }: HookEvents['onToolBackground']): void {
    this.#span?.setAttribute('forerun.tool.background', true)
    this.#span?.addEvent('forerun.tool.background', this.#parent.clock(time))
  }

  discard({ reason, time }: HookEvents['onToolDiscard']): void {
    this.#close(time, {
      'forerun.tool.discarded': true,
      ...this.#content(() => ({ 'forerun.tool.discard_reason': reason })),
    })
  }

  end(event: HookEvents['onToolEnd']): void {
    const { tool, status, error, result, headStartMs, time } = event
    // A call can end with no live attempt. Names that a model made up stay out of span names.
    const name = error?.code === 'unknown_tool' ? 'execute_tool' : `execute_tool ${tool.name}`
    if (!this.#span) this.#open(event, name, {})
    const attributes = {
      'forerun.tool.status': status,
      'forerun.tool.head_start_ms': headStartMs,
      ...this.#content(() => ({ 'gen_ai.tool.call.result': toText(result) })),
    }
    this.#close(time, attributes, status === 'denied' ? undefined : error)
  }

  /** The run has ended without this call's end: it has paused, or another hook holds that up. */
  abandon(time: number, { status, error }: AgentEnding): void {
    this.#close(time, status === 'paused' ? {} : { 'forerun.tool.status': 'aborted' }, error)
  }

  #open({ agent, tool, callId, time }: ToolEvent, name: string, more: Attributes): void {
    const { context, clock } = this.#parent
    const attributes = {
      'gen_ai.operation.name': 'execute_tool',
      'gen_ai.agent.name': agent.name,
      'gen_ai.tool.name': tool.name,
      'gen_ai.tool.description': tool.description,
      'gen_ai.tool.type': 'function',
      'gen_ai.tool.call.id': callId,
      ...more,
    }
    this.#span = this.#options.tracer.startSpan(
      name,
      { attributes, startTime: clock(time) },
      context,
    )
    this.#updates = 0
  }

  #close(time: number, attributes: Attributes, error?: Failure): void {
    const span = this.#span
    if (!span) return
    this.#span = undefined
    span.setAttributes({ ...attributes, 'forerun.tool.progress_count': this.#updates })
    if (this.#fields.size > 0) {
      span.setAttributes({ 'gen_ai.tool.call.arguments': toText(Object.fromEntries(this.#fields)) })
    }
    if (error) markFailed(span, error, this.#options.captureContent)
    span.end(this.#parent.clock(time))
  }

  #content(attributes: () => Attributes): Attributes {
    return this.#options.captureContent ? attributes() : {}
  }
}
