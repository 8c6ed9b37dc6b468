import type { HookName, RunHooks } from '@forerun/hooks'
import type { Decision, Message, RunResult, RunState } from '@forerun/runner'
import { onAbort } from '@forerun/tool-context'
import type { Host } from '../hosts/host.js'
import { HELD_MS, keyOf, type Call, type Scenario, type Turn } from '../scenario/types.js'
import { Clock } from './clock.js'
import type {
  Approval,
  Attempt,
  Check,
  EventFields,
  Heard,
  Moment,
  Outcome,
  Request,
  Ruling,
  Stored,
  ThreadLog,
} from './records.js'
import { drift } from './schemas.js'

/** The context of a second resume of one state. Of that run, only the calls are written down. */
export const SECOND_CLICK = 'second click'

/** Where a world begins, if not with the user's first message. */
interface Origin {
  /** For a recovery: the process that was lost, and when. */
  lost?: { world: World; at: Moment; entries: Stored[] }
  /** For a sequel: the run that has ended, and what it gave the app to go on from. */
  after?: { world: World; from: { messages: readonly Message[] } | { state: RunState } }
  /** For a takeover, which shares these with the world that was lost. */
  clock?: Clock
  thread?: ThreadLog
}

const HOOKS: HookName[] = [
  'onAgentStart',
  'onAgentEnd',
  'onAgentError',
  'onHandoff',
  'onSteer',
  'onCompactStart',
  'onCompactEnd',
  'onModelStart',
  'onModelEnd',
  'onModelError',
  'onToolField',
  'onToolStart',
  'onToolProgress',
  'onToolDiscard',
  'onToolBackground',
  'onToolEnd',
]

/** One process that plays a scenario, and the record of all that happens in it. */
export class World {
  readonly clock: Clock
  readonly controller = new AbortController()
  readonly attempts: Attempt[] = []
  readonly requests: Request[] = []
  /** The requests that went out on a guess, and do not count. */
  readonly guesses: Request[] = []
  /** The requests to the model that writes the summaries of `compact`. */
  readonly summaries: Request[] = []
  readonly heard: Record<'run' | 'agent' | 'stream', Heard[]> = { run: [], agent: [], stream: [] }
  readonly approvals: Approval[] = []
  readonly rulings: Ruling[] = []
  /** The calls that a second click has confirmed. */
  readonly repeats: { call: Call; resumes: number }[] = []
  /** How each second click ended. */
  readonly secondClicks: string[] = []
  /** When `whenIdle` of a question resolved. */
  readonly idle: Moment[] = []
  readonly pauses: RunResult[] = []
  readonly checks: Record<'input' | 'output', Check[]> = { input: [], output: [] }
  readonly journal: Stored[] = []
  /** The user's messages that the run took, and those that it gave back. */
  readonly said: string[] = []
  readonly undelivered: Message[] = []
  readonly steered: Moment[] = []
  /** The instructions that `prepareTurn` gave. */
  readonly prepared: { instructions: string; at: Moment }[] = []
  /** Each step of `partialOutput`, as JSON. */
  partials: { json: string; at: Moment }[] = []
  readonly unhandled: unknown[] = []
  /** The turns during which the world has yet to change. */
  readonly unchanged = new Set<Turn>()
  /** The progress that the run's hook has finished with, as JSON. */
  readonly delivered = new Set<string>()
  readonly lost: Origin['lost']
  readonly after: Origin['after']
  /** What has happened to the thread, if the host keeps one. */
  thread: ThreadLog | undefined
  /** The world that has taken over while this one was playing. */
  successor: World | undefined
  resumes = 0
  hookErrors = { thrown: 0, reported: 0 }
  modelWaitedMs = 0
  readerError: unknown
  outcome: Outcome | undefined
  settled: Moment | undefined
  aborted: Moment | undefined
  /** The host's ways to steer and to leave the stream, while it has them. */
  steer: ((text: string) => boolean) | undefined
  leave: (() => void) | undefined
  #steps = 0

  constructor(
    readonly host: Host,
    readonly scenario: Scenario,
    readonly early: boolean,
    { lost, after, clock, thread }: Origin = {},
  ) {
    this.lost = lost
    this.after = after
    this.thread = thread
    this.clock = clock ?? new Clock()
    if (!clock) this.clock.now = Math.ceil(lost?.at ?? after?.world.moment() ?? 0)
  }

  /** Plays the scenario, and returns when no timer is left, whether or not the run has ended. */
  async play(): Promise<this> {
    const onUnhandled = (error: unknown) => this.unhandled.push(error)
    const settle = (outcome: Outcome) => {
      Object.assign(this.successor ?? this, { outcome, settled: this.moment() })
    }
    let defaults = 0
    const firstDefault = this.lost || this.after ? 1000 : 0
    drift.next = () =>
      firstDefault + (this.scenario.drift === 'every time' ? defaults++ : this.resumes)
    process.on('unhandledRejection', onUnhandled)
    // An SDK draws the ids of approvals, and a process lets each of those count once.
    await this.clock.run(() => void this.host.play(this).then(settle), this.host.loop !== 'sdk')
    process.off('unhandledRejection', onUnhandled)
    return this
  }

  moment(): Moment {
    return this.clock.moment()
  }

  callOf(callId: string, toolName: string): Call | undefined {
    return this.scenario.calls.get(keyOf(callId, toolName))
  }

  /** The call that Forerun names. It throws if the model never made it. */
  madeCall({ callId, toolName }: { callId: string; toolName: string }): Call {
    const call = this.callOf(callId, toolName)
    if (!call) throw new Error(`The model never made call ${callId} of ${toolName}.`)
    return call
  }

  /** The worlds before this one, if any, and this one: each with the moment up to which it counts. */
  lives(until: Moment = Infinity): [World, Moment][] {
    const before = this.lost?.world ?? this.after?.world
    const own: [World, Moment] = [this, until]
    return before ? [...before.lives(this.lost?.at), own] : [own]
  }

  /** Marks a point at which the user may steer or abort. */
  step(steers = false): void {
    const step = this.#steps++
    const { abort, steerAt } = this.scenario
    if (this.settled !== undefined || this.lost || this.successor) return
    if ((steers || steerAt.includes(step)) && this.steer?.(`steer ${step}.`)) {
      this.said.push(`steer ${step}.`)
      this.steered.push(this.moment())
    }
    if (step !== abort?.step) return
    this.aborted = this.moment()
    if (abort.byLeaving && this.leave) this.leave()
    else this.controller.abort()
  }

  sleep(ms: number, signal?: AbortSignal): Promise<void> {
    return new Promise((resolve, reject) => {
      const unwatch = onAbort(signal, () => reject(signal?.reason as Error))
      if (ms === Infinity) return
      this.clock.after(ms, () => {
        unwatch()
        resolve()
      })
    })
  }

  /** What the person decides, having been shown `args`. */
  decide(call: Call, args?: unknown): Decision {
    const { decision } = call
    const approves = typeof decision === 'object' ? 'args' in decision : decision
    const shown = args === undefined ? undefined : JSON.stringify(args)
    if (approves) this.approvals.push({ call, shown, at: this.moment() })
    return decision
  }

  hear(level: keyof World['heard'], name: Heard['name'], event: EventFields): Heard {
    const { callId, tool } = event
    const call = callId && tool ? this.callOf(callId, tool.name) : undefined
    const heard = { name, event, call, entered: this.moment() }
    this.heard[level].push(heard)
    // Chance alone would hardly ever put a message into a wait.
    const waits = level === 'run' && name === 'onToolStart' && call?.kind === 'wait'
    if (waits && this.scenario.steerAt.length > 1) this.clock.after(1, () => this.step(true))
    // Nor into the time in which a guess is out.
    const mayGuess =
      level === 'run' && name === 'onModelEnd' && this.scenario.tools.some((tool) => tool.expects)
    if (mayGuess && this.scenario.steerAt.length === 1 && this.said.length < 2) {
      this.clock.after(HELD_MS + 10, () => this.step(true))
    }
    return heard
  }

  /** Hooks that may be slow, and may throw. */
  hooks(level: 'run' | 'agent'): RunHooks {
    const { ms, throws } = this.scenario.hooks[level]
    const hooks: Record<string, unknown> = {}
    for (const name of HOOKS) {
      hooks[name] = async (event: EventFields) => {
        if (event.context === SECOND_CLICK) return
        const heard = this.hear(level, name, event)
        this.step()
        if (ms) await this.sleep(ms)
        heard.left = this.moment()
        if (level === 'run' && event.data) this.delivered.add(JSON.stringify(event.data))
        if (throws) throw new Error(`hook ${++this.hookErrors.thrown}`)
      }
    }
    return hooks
  }

  /** The options that every host takes under the same names. */
  observers(): { hooks: RunHooks; onHookError: () => void } {
    return { hooks: this.hooks('run'), onHookError: () => this.hookErrors.reported++ }
  }
}
