import {
  dispatchHook,
  withSafeJson,
  type HookEvent,
  type HookEvents,
  type HookName,
} from '@forerun/hooks'
import { EVENT_TYPES } from '@forerun/hooks/internal'
import { ForerunError, messageOf, now, type Message } from '@forerun/tool-context'
import { Places, Waiters, type ScheduledCall, type Turn } from '@forerun/tool-context/internal'
import type { Agent } from '../agent/agent.js'
import { reachableAgents } from '../agent/handoffs.js'
import type { Decisions, PendingCall } from '../approval/approval.js'
import { BackgroundCalls } from '../background/background-calls.js'
import type { DeltaEvent, RunEvent } from '../events.js'
import { RunEnd } from '../model/run-end.js'
import type { RunOptions, TurnInfo } from '../options.js'
import type { RunRecord } from '../result.js'
import type { CallKey } from '../state/lookups.js'
import { Ledger } from '../state/ledger.js'
import type { SavedRun } from '../state/saved-run.js'
import type { Channels } from '../stream/channels.js'
import type { TextMark } from '../stream/event-queue.js'
import { Cancellation } from './cancellation.js'

/** The calls of one turn, with the run and the agent that made them. */
export interface RunTurn extends Turn {
  readonly run: RunScope
  readonly agent: Agent
  /** The first turn is 1. */
  readonly number: number
}

/** What an inner agent's run knows of the call that it serves. */
export interface ParentCall {
  run: RunScope
  call: ScheduledCall
  attempt: number
  confirmed: () => Promise<unknown>
  /** Whether the inner run may pause, and the outer one with it. */
  mayPause: boolean
  /** What stands before the id of an inner call where the outermost run lists it as pending. */
  idPrefix: string
}

interface Init extends Partial<Channels> {
  /** The agent that the run began with. */
  first: Agent
  saved: SavedRun
  options: RunOptions
  decisions?: Decisions | undefined
  parent?: ParentCall | undefined
  sequentialLock?: Places | undefined
}

/** The part of an event that its sender gives. It has to be a new object. */
type Details<Event> = Event extends unknown
  ? Omit<Event, keyof HookEvent> & { time?: number }
  : never

/** What the parts of one run share: its state, its way to stop, and its way to the observers. */
export class RunScope {
  /** What events call the run. */
  readonly id: string
  readonly first: Agent
  readonly agents: ReadonlyMap<string, Agent>
  readonly options: RunOptions
  readonly decisions: Decisions | undefined
  readonly parent: ParentCall | undefined
  readonly events: Channels['events'] | undefined
  readonly inbox: Channels['inbox'] | undefined
  readonly partialOutput: Channels['partialOutput'] | undefined
  readonly ledger: Ledger
  readonly cancellation = new Cancellation()
  readonly end = new RunEnd()
  /** Woken by each message from `steer`, and when a call of a background tool stops running. */
  readonly changes = new Waiters()
  readonly background = new BackgroundCalls(() => this.changes.wake())
  /** Shared by all turns, since a call in the background outlives its own. */
  readonly places: Places | undefined
  readonly sequentialLock: Places
  /** What nobody has decided, by the call of this run that it holds up. */
  readonly questions = new Map<string, PendingCall[]>()
  /** The calls of the latest request. */
  turn: RunTurn | undefined
  /** Set while the loop has nothing to do until a call ends. */
  waitsForCalls = false
  /** What the model had written when its turn broke off, with a result for each call. */
  brokenTurn: Message[] = []

  constructor(init: Init) {
    const { first, saved, options, parent, inbox } = init
    this.first = first
    this.agents = reachableAgents(first)
    if (!this.agents.has(saved.agent)) {
      const message = `The state names the agent "${saved.agent}", which is neither "${first.name}" nor one that it hands off to.`
      throw new ForerunError('invalid_state', message)
    }
    // The attempts of one call share their idempotency keys, but observers must tell them apart.
    const isRerun = parent && parent.attempt > 1
    this.id = isRerun ? `${saved.runId}@${parent.attempt}` : saved.runId
    this.options = options
    this.decisions = init.decisions
    this.parent = parent
    this.events = init.events
    this.inbox = inbox
    this.partialOutput = init.partialOutput
    if (inbox) inbox.onMail = () => this.changes.wake()
    const { maxConcurrentTools = Infinity } = options
    this.places = maxConcurrentTools < Infinity ? new Places(maxConcurrentTools) : undefined
    this.sequentialLock = init.sequentialLock ?? new Places(1)
    this.ledger = new Ledger(saved, options.journal, (error) => this.cancellation.stop(error))
  }

  get saved(): SavedRun {
    return this.ledger.saved
  }

  get record(): RunRecord {
    return this.ledger.saved.record
  }

  /** The agent in charge. */
  get agent(): Agent {
    return this.agents.get(this.saved.agent) ?? this.first
  }

  /** The calls that this run serves, from the nearest outwards. */
  get ancestors(): ParentCall[] {
    const ancestors = []
    for (let { parent } = this; parent; parent = parent.run.parent) ancestors.push(parent)
    return ancestors
  }

  get maxTurns(): number {
    return this.options.maxTurns ?? 20
  }

  get hasTurnsLeft(): boolean {
    return this.record.turns.length < this.maxTurns
  }

  /** Whether a background call's result, or a message from `steer`, waits to enter the history. */
  get hasNews(): boolean {
    return Boolean(this.inbox?.hasMail) || Boolean(this.saved.background?.some((c) => c.ended))
  }

  /** Waits for work that only calls can move on, unless the run is stopped. */
  async waitForCalls(work: Promise<unknown> | undefined): Promise<void> {
    this.waitsForCalls = true
    try {
      await this.cancellation.unlessStopped(work)
    } finally {
      this.waitsForCalls = false
    }
  }

  /** Whether anybody gets this event, so that it is worth making. */
  listens(name: HookName, agent = this.agent): boolean {
    return Boolean(this.events ?? this.options.hooks?.[name] ?? agent.hooks?.[name])
  }

  /** Tells the hooks and the stream. It never rejects, and only progress waits for the reader. */
  notify<Name extends HookName>(
    name: Name,
    details: () => Details<HookEvents[Name]>,
    agent = this.agent,
  ): Promise<unknown> | undefined {
    const sets = [this.options.hooks, agent.hooks]
    const hasHooks = sets.some((set) => set?.[name])
    if (!hasHooks && !this.events) return undefined
    const time = now()
    const type = EVENT_TYPES[name]
    const taken = this.events?.push(
      this.#toEvent(Object.assign(details(), { type }), agent, time) as RunEvent,
    )
    if (!hasHooks && !taken) return undefined
    const event = () => this.#toEvent(details(), agent, time) as HookEvents[Name]
    const hooks = hasHooks && dispatchHook(sets, name, event(), this.options.onHookError)
    const delivered = Promise.all([hooks, taken])
    this.pauseOuterTimeoutsFor(delivered, 'hook')
    return delivered
  }

  /** Notifies, and waits for the hooks, though not for long once the run is stopped. */
  notifyAndWait<Name extends HookName>(
    name: Name,
    details: () => Details<HookEvents[Name]>,
  ): Promise<unknown> | undefined {
    return this.cancellation.waitForHooks(this.notify(name, details))
  }

  /** Tells the stream alone. */
  notifyStream(event: DeltaEvent, mark?: TextMark): void {
    void this.events?.push(this.#toEvent(event, this.agent, now()) as RunEvent, mark)
  }

  /** An inner run's wait for a hook or a person is not the fault of the calls around it. */
  pauseOuterTimeoutsFor(wait: Promise<unknown>, who: 'hook' | 'person'): void {
    for (const { call } of this.ancestors) call.current.pauseTimeoutFor(wait, who)
  }

  turnInfo(turn: number, messages = this.record.messages): TurnInfo {
    const { calls, usage } = this.record
    return {
      context: this.options.context,
      agent: this.agent,
      turn,
      messages: [...messages],
      calls: [...calls],
      usage: { ...usage },
    }
  }

  /** Calls a function of the app that the run depends on. If it throws, the run fails. */
  callApp<T>(name: string, callback: () => T | Promise<T>): Promise<T> {
    const call = async () => {
      try {
        return await callback()
      } catch (cause) {
        throw new ForerunError('callback_failed', `${name} threw: ${messageOf(cause)}`, { cause })
      }
    }
    return this.cancellation.unlessStopped(call())
  }

  /** Resolves when the journal, if there is one, has every change that a recovery would need. */
  save({ isLast = false } = {}): Promise<void> | undefined {
    const stored = this.ledger.flush(isLast)
    return stored && this.cancellation.unlessStopped(stored)
  }

  /** Adds to `details` what every event has. */
  #toEvent(details: object, agent: Agent, time: number): HookEvent {
    const event = details as HookEvent & Partial<Pick<HookEvent, 'time'>>
    event.context = this.options.context
    event.agent = agent
    event.runId = this.id
    if (!('time' in details)) event.time = time
    if (this.parent) {
      event.parentCallId = this.parent.call.callId
      event.parentRunId = this.parent.run.id
      event.parentAttempt = this.parent.attempt
    }
    return withSafeJson(event)
  }
}

/** The turn of a call that a runner made. */
export function turnOf(call: ScheduledCall): RunTurn {
  // eslint-disable-next-line @typescript-eslint/no-unsafe-class-instance-assignment -- `beginCalls` made it
  return call.turn as RunTurn
}

/** What names a call in its run's state. */
export function keyOf(call: ScheduledCall): CallKey {
  return { turn: turnOf(call).number, callId: call.callId }
}
