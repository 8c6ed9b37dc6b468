import type { Limits, UserMessage } from '@forerun/runner'
import { Random } from './random.js'
import { Script } from './script.js'
import { makeTool } from './tools.js'
import {
  DRAWN_APART,
  FEATURES,
  FILE,
  MEMO,
  MISSING,
  type CompactPlan,
  type Ending,
  type Feature,
  type GuardPlan,
  type Guards,
  type InnerPlan,
  type Scenario,
} from './types.js'

/** What a host can be asked to play. */
export interface Range {
  features: readonly Feature[]
  /** The ways in which a turn may go wrong. */
  mishaps: readonly Ending[]
  /** Whether the model is offered `wait` and `cancel_call`. */
  controlsBackground?: boolean
  /** Features that every scenario has. */
  always?: readonly Feature[]
}

/** Each seed turns on only some features, so that no common one crowds out the rare ones. */
export function makeScenario(seed: number, range: Range): Scenario {
  const r = new Random(seed)
  const apart = new Random(~seed)
  const chosen = range.features.filter((feature) =>
    (DRAWN_APART.includes(feature) ? apart : r).chance(FEATURES[feature]),
  )
  const features = new Set([...chosen, ...(range.always ?? [])])
  const tools = r.some(1, 3, (index) => makeTool(r, features, index))
  const inner = makeInner(r, features)
  const controlsBackground = range.controlsBackground ?? false
  const script = new Script(r, { features, tools, inner, controlsBackground })
  const turns = r.some(1, 3, () =>
    script.turn(r.chance(0.17) ? r.pick(range.mishaps) : r.pick(['tool-calls', 'stop'])),
  )
  const names = [...tools.map(({ name }) => name), 'inner']
  const deferred = features.has('defer') ? names.filter(() => r.chance(0.7)) : undefined
  // An app's own summary would hide the searches from `defer`, and do the work of `compact`.
  const replaces = deferred || features.has('compact') ? 'messages' : 'history'
  const hook = () => ({ ms: r.chance(0.35) ? 1 + r.int(25) : 0, throws: r.chance(0.15) })
  const step = () => r.int(r.pick([30, 150]))
  const budget = features.has('budget') ? r.pick(['tokens', 'tokens', 'calls', 'turns']) : undefined
  const limits: Limits = {
    maxArgumentLength: features.has('argumentLimit') ? 60 : undefined,
    maxResultLength: features.has('resultLimit') ? 1500 : undefined,
    maxTokens: budget === 'tokens' ? 1 + r.int(12) : undefined,
    maxCallsPerTurn: budget === 'calls' ? 3 : undefined,
  }
  return {
    seed,
    features,
    tools,
    turns: [...script.withSearches(turns, deferred ?? []), script.answer()],
    calls: script.calls,
    nonAnswers: features.has('noAnswer') ? r.some(1, 2, () => script.nonAnswer()) : [],
    inner,
    innerTurns: script.innerTurns,
    hooks: { run: hook(), agent: hook() },
    reader: features.has('steer')
      ? r.pick(['absent', 'fast', 'slow'])
      : r.pick(['no stream', 'no stream', 'absent', 'fast', 'slow']),
    approver: features.has('whenIdle') || r.chance(0.4),
    maxConcurrent: r.chance(0.2) ? 1 + r.int(2) : undefined,
    maxTurns: budget === 'turns' ? 1 + r.int(4) : 50,
    limits,
    guards: features.has('guardrails') ? makeGuards(r, features) : undefined,
    prepare: features.has('prepareTurn')
      ? r.pick([replaces, replaces, 'messages', 'tools'])
      : undefined,
    compact: features.has('compact') ? makeCompact(r) : undefined,
    deferred: deferred && [...deferred, MISSING],
    drift: r.pick(['at each pause', 'every time']),
    secondClickMs: r.pick([0, r.int(60), 400]),
    journalMs: r.pick([0, 1, 12]),
    speaksAtPause: r.chance(0.5),
    crash: features.has('crash')
      ? {
          write: r.int(r.pick([8, 25])),
          isStored: r.chance(0.5),
          backAfterMs: r.pick([undefined, 150, 400]),
        }
      : undefined,
    steerAt: features.has('steer') ? r.some(1, 3, step) : [],
    abort: features.has('abort') ? { step: step(), byLeaving: r.chance(0.3) } : undefined,
  }
}

function makeInner(r: Random, features: ReadonlySet<Feature>): InnerPlan {
  return {
    early: r.pick([false, true, ['input'], []]),
    schema: r.chance(0.3),
    denies: r.chance(0.25),
    background: features.has('background') && r.chance(0.5),
    sequential: r.chance(features.has('sequential') ? 0.4 : 0.1),
    secondRun: features.has('wrap') ? r.pick(['after', 'beside']) : undefined,
  }
}

function makeCompact(r: Random): CompactPlan {
  return {
    atTokens: r.pick([40, 40, 150, 400, 100_000]),
    ms: r.pick([0, 1 + r.int(60)]),
    ending: r.chance(0.15) ? r.pick(['error', 'length', 'refusal']) : 'stop',
  }
}

function makeGuards(r: Random, features: ReadonlySet<Feature>): Guards {
  const answer = features.has('structured') ? 'words' : 'Done'
  const guard = (subjects: string[]) => ({
    ms: 1 + r.int(60),
    verdict: r.pick(['pass', 'refuse', 'refuse', 'refuse', 'throw']),
    objectsTo: r.pick(subjects),
  })
  return {
    input: guard(['go', MEMO, 'steer', 'steer', 'note', 'note']),
    output: guard([answer, answer, 'Secret', 'Secret', 'Did']),
    inputBesideModel: r.chance(0.3),
    streamUnchecked: r.chance(0.25),
    onBothAgents: r.chance(0.3),
  }
}

/** The same script, for an app that does not turn these features on. */
export function without(scenario: Scenario, ...off: Feature[]): Scenario {
  const features = new Set([...scenario.features].filter((feature) => !off.includes(feature)))
  return { ...scenario, features }
}

/** The same app on a good day: the model answers at once, and no limit or abort is in the way. */
export function calmed(scenario: Scenario): Scenario {
  const { turns, guards } = scenario
  const quick = { ms: 0, throws: false }
  return {
    ...without(scenario, 'doubleClick', 'stepping'),
    turns: turns.slice(-1),
    nonAnswers: [],
    hooks: { run: quick, agent: quick },
    maxTurns: 100,
    limits: {},
    guards: guards && {
      ...guards,
      input: withoutThrow(guards.input),
      output: withoutThrow(guards.output),
    },
    speaksAtPause: false,
    crash: undefined,
    steerAt: [],
    abort: undefined,
  }
}

function withoutThrow(guard: GuardPlan): GuardPlan {
  return guard.verdict === 'throw' ? { ...guard, verdict: 'refuse' } : guard
}

/** What the user says to begin the run. */
export function firstMessage({ features }: Scenario): UserMessage {
  if (!features.has('files')) return { role: 'user', content: 'go' }
  const memo = { type: 'file', data: btoa(MEMO), mediaType: 'text/plain' } as const
  return { role: 'user', content: [{ type: 'text', text: 'go' }, memo, FILE] }
}
