// Plays a scenario through the public API on a fake clock, and writes down all that happens.
import { setImmediate as drainMicrotasks } from 'node:timers/promises'
import { vi } from 'vitest'
import { z } from 'zod'
import {
  agentAsTool,
  defineAgent,
  defineTool,
  ModelError,
  resume,
  resumeStreamed,
  run,
  runStreamed,
} from '@forerun/runner'
import { perform, schemas, wantsApproval } from './tools.js'

const HOOKS = [
  'onAgentStart',
  'onAgentEnd',
  'onAgentError',
  'onHandoff',
  'onModelStart',
  'onModelEnd',
  'onModelError',
  'onToolField',
  'onToolStart',
  'onToolProgress',
  'onToolDiscard',
  'onToolEnd',
]
const output = z.object({ answer: z.number() })

class World {
  steps = 0
  moments = 0
  controller = new AbortController()
  attempts = []
  requests = []
  results = []
  /** When each turn sent its `finish`, and when each call was approved. */
  finished = new Map()
  approved = new Map()
  events = { run: [], agent: [], stream: [] }
  delivered = new Set()
  thrown = 0
  reported = 0
  modelWaitedMs = 0

  constructor(scenario, early) {
    Object.assign(this, { scenario, early })
  }

  /** A number that orders events, also within one millisecond. */
  moment() {
    return ++this.moments
  }

  step() {
    if (this.steps++ !== this.scenario.abort?.step || this.settledAt !== undefined) return
    this.abortedAt = Date.now()
    if (this.scenario.abort.byLeaving && this.iterator) void this.iterator.return()
    else this.controller.abort()
  }

  hookHas(data) {
    return this.delivered.has(data)
  }

  sleep(ms, signal) {
    return new Promise((resolve, reject) => {
      signal?.throwIfAborted()
      if (ms !== Infinity) setTimeout(resolve, ms)
      signal?.addEventListener('abort', () => reject(signal.reason))
    })
  }

  tool(tool) {
    const begin = (ctx) => {
      const attempt = { tool, ctx, callId: ctx.callId, started: this.moment(), sent: 0 }
      ctx.signal.addEventListener('abort', () => (attempt.aborted = this.moment()))
      this.attempts.push(attempt)
      return attempt
    }
    const steps = async function* (world, args, ctx, attempt) {
      try {
        return yield* perform(tool, args, ctx, attempt, world)
      } finally {
        attempt.ended = world.moment()
      }
    }
    const plain = async (generator, ctx) => {
      for (;;) {
        const { done, value } = await generator.next()
        if (done) return value
        await ctx.sendProgress(value)
      }
    }
    return defineTool({
      ...tool,
      schema: schemas[tool.schema],
      needsApproval:
        tool.needsApproval === 'when-n'
          ? async (args) => wantsApproval(tool, args)
          : tool.needsApproval,
      execute: (args, ctx) => {
        const attempt = begin(ctx)
        const generator = steps(this, args, ctx, attempt)
        if (!tool.generator) return plain(generator, ctx)
        attempt.mayNeverBegin = true
        return generator
      },
    })
  }

  async *stream(agent, request, chooseTurn) {
    const answered = request.messages.filter(({ role }) => role === 'assistant').length
    const turn = chooseTurn(answered, request.messages)
    this.requests.push({ agent, turn, ...request })
    for (const [index, event] of [...turn.events, undefined].entries()) {
      if (turn.gaps[index]) await this.sleep(turn.gaps[index])
      this.step()
      if (!event) break
      const sentAt = Date.now()
      yield event
      this.modelWaitedMs += Date.now() - sentAt
    }
    if (turn.ending === 'eof') return
    if (turn.ending === 'silence') await this.sleep(Infinity)
    if (turn.ending === 'error') throw new Error('socket closed')
    if (turn.ending === 'overload')
      throw new ModelError('model_stream_failed', 'busy', { retryable: true })
    this.finished.set(turn, this.moment())
    yield { type: 'finish', reason: turn.ending, usage: { inputTokens: 1, outputTokens: 2 } }
  }

  hooks(level) {
    const { ms, throws } = this.scenario.hooks[level]
    const hook = (name) => async (event) => {
      const entry = { name, ...event, entered: this.moment() }
      this.events[level].push(entry)
      this.step()
      if (ms) await this.sleep(ms)
      entry.left = this.moment()
      if (level === 'run') this.delivered.add(event.data)
      if (throws) throw new Error(`hook ${++this.thrown}`)
    }
    return Object.fromEntries(HOOKS.map((name) => [name, hook(name)]))
  }

  agent() {
    const { scenario } = this
    const tools = scenario.tools.map((tool) => this.tool(tool))
    const hooks = this.hooks('agent')
    const tried = new Set()
    const outerTurn = (answered) => {
      const turn = scenario.turns[answered]
      const first = !tried.has(turn)
      tried.add(turn)
      return (first && turn.failedTry) || turn
    }
    const innerTurn = (answered, messages) => {
      if (answered === 0) return scenario.innerTurns.get(messages[0].content)
      const delta = `inner: ${messages
        .slice(2)
        .map(({ content }) => content)
        .join()}`
      return { calls: [], ending: 'stop', events: [{ type: 'text-delta', delta }], gaps: [1] }
    }
    const model = (name, choose) => ({ stream: (request) => this.stream(name, request, choose) })
    const inner = defineAgent({ name: 'inner', model: model('inner', innerTurn), tools, hooks })
    const define = (name, handoffs) =>
      defineAgent({
        name,
        model: model(name, outerTurn),
        tools: [...tools, agentAsTool(inner, { name: 'inner', early: scenario.innerEarly })],
        hooks,
        handoffs,
        output: scenario.structured ? output : undefined,
      })
    const first = define('first', () => [second])
    const second = define('second', [first])
    return first
  }

  decide(callId) {
    const { decision } = this.scenario.calls.get(callId)
    if (decision === true) this.approved.set(callId, this.moment())
    return decision
  }

  async segment(plain, streamed, agent, input, options) {
    const { reader } = this.scenario
    if (reader === 'no stream') return plain(agent, input, options)
    const stream = streamed(agent, input, options)
    if (reader !== 'absent') {
      this.iterator = stream[Symbol.asyncIterator]()
      this.reading = this.read(stream)
      await stream.result.catch(() => undefined)
      this.iterator = undefined
      if (this.abortedAt === undefined) await this.reading
    }
    return stream.result
  }

  async read(stream) {
    try {
      for await (const event of stream) {
        const name = `on${event.type.replace(/(?:^|-)(.)/g, (_, letter) => letter.toUpperCase())}`
        this.events.stream.push({ name, ...event })
        if (this.scenario.reader === 'slow' && !event.delta) await this.sleep(7)
      }
    } catch (error) {
      this.readerError = error
    }
  }

  async play() {
    const { scenario } = this
    const approve = async ({ callId }) => {
      const { thinkMs, asks } = scenario.calls.get(callId)
      await this.sleep(thinkMs)
      return asks === 0 ? this.decide(callId) : undefined
    }
    const options = {
      early: this.early,
      signal: this.controller.signal,
      hooks: this.hooks('run'),
      onHookError: () => this.reported++,
      idleTimeoutMs: 2000,
      maxConcurrentTools: scenario.maxConcurrentTools,
      approve: scenario.approver ? approve : undefined,
      stopWhen: () => scenario.stepping,
    }
    const timesPending = new Map()
    try {
      let result = await this.segment(run, runStreamed, this.agent(), 'go', options)
      for (this.results.push(result); result.status === 'paused'; this.results.push(result)) {
        if (this.results.length > 50) throw new Error('The run pauses for ever.')
        // A reader that left as the run paused has aborted nothing, so the app's signal has to.
        if (this.abortedAt !== undefined) this.controller.abort()
        const approvals = {}
        for (const { callId } of result.pending) {
          timesPending.set(callId, (timesPending.get(callId) ?? 0) + 1)
          if (timesPending.get(callId) >= scenario.calls.get(callId).asks)
            approvals[callId] = this.decide(callId)
        }
        // Fresh agents and a state that has been text stand for another process.
        const state = JSON.parse(JSON.stringify(result.state))
        result = await this.segment(resume, resumeStreamed, this.agent(), state, {
          ...options,
          approvals,
        })
      }
      this.result = result
    } catch (error) {
      this.error = error
    }
    this.settledAt = Date.now()
    this.settled = this.moment()
  }
}

/** Needs vitest's fake timers. It returns when no timer is left, whether or not the run has ended. */
export async function simulate(scenario, early) {
  const world = new World(scenario, early)
  world.unhandled = []
  const onUnhandled = (error) => world.unhandled.push(error)
  process.on('unhandledRejection', onUnhandled)
  void world.play()
  for (await drainMicrotasks(); vi.getTimerCount() > 0; await drainMicrotasks())
    vi.advanceTimersToNextTimer()
  process.off('unhandledRejection', onUnhandled)
  world.quietAt = Date.now()
  return world
}
