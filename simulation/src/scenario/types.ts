// A scenario says what the model, the tools and the app will do. It names no host.

import type { Decision, Limits } from '@forerun/runner'

/** What a scenario may use, with the share of seeds that turn it on. */
export const FEATURES = {
  abort: 0.2,
  approval: 0.5,
  argumentLimit: 0.08,
  background: 0.3,
  budget: 0.12,
  compact: 0.15,
  crash: 0.5,
  defer: 0.12,
  doubleClick: 0.15,
  drift: 0.15,
  edits: 0.4,
  expect: 0.2,
  fallback: 0.15,
  files: 0.3,
  guardrails: 0.3,
  handoff: 0.2,
  heartbeat: 0.2,
  inner: 0.3,
  journal: 0.2,
  modelOutput: 0.25,
  noAnswer: 0.15,
  ownTool: 0.3,
  prepareTurn: 0.25,
  reject: 0.25,
  repeatedIds: 0.3,
  resultLimit: 0.1,
  retry: 0.15,
  revalidate: 0.3,
  runningTotal: 0.12,
  sequential: 0.15,
  steer: 0.25,
  stepping: 0.15,
  structured: 0.2,
  unknownTool: 0.2,
  unreportedUsage: 0.1,
  when: 0.35,
  whenIdle: 0.15,
  wrap: 0.25,
} as const

export type Feature = keyof typeof FEATURES

/** These have a draw of their own, so that they change no scenario in which they are off. */
export const DRAWN_APART: readonly Feature[] = ['compact', 'defer']

/** The value of `q` that `early.when` does not accept. */
export const RISKY = 'RISKY'
/** The value of `q` that a `reject` step rejects. */
export const DOOMED = 'DOOMED'

/** One thing that a tool does. What it sees goes into the tool's result. */
export type Step =
  | { op: 'read' | 'has' | 'field' | 'text' | 'require'; field: string }
  | { op: 'spread' | 'keys' | 'mutate' | 'throw' | 'hang' | 'commit' | 'peek' | 'pad' }
  | { op: 'items'; most: number }
  | { op: 'sleep' | 'heartbeat'; ms: number }
  | { op: 'progress'; awaited: boolean }
  | { op: 'reject'; waits: boolean }

export interface ToolPlan {
  name: string
  schema: 'zod' | 'async' | 'cross' | 'json' | 'drifting'
  /** A list stands for trigger fields. */
  early: boolean | readonly string[]
  when: 'sync' | 'async' | 'throws' | undefined
  /** `in-all` asks once the calls of such tools come to more than 100 together. */
  needsApproval: boolean | 'if-large' | 'if-risky' | 'in-all'
  sequential: boolean
  timeoutMs: number | undefined
  background: boolean | { afterMs: number }
  idempotent: boolean
  modelOutput: 'text' | 'parts' | 'file' | 'throws' | undefined
  /** How good its guess of its own result is. */
  expects: 'right' | 'right if small' | 'wrong' | 'throws' | undefined
  wrapped: boolean
  generator: boolean
  ignoresSignal: boolean
  steps: Step[]
}

/** The text of a call's arguments. */
export interface Written {
  text: string
  /** Each top-level field, with the length of text at which it is sure to be complete. */
  fields: { name: string; value: unknown; end: number }[]
  /** Whether the text is one whole object in which no key comes twice. */
  plain: boolean
}

/** One call. No other call of its scenario has both its id and its tool's name. */
export interface Call extends Written {
  id: string
  toolName: string
  kind: 'tool' | 'inner' | 'handoff' | 'wait' | 'cancel' | 'find' | 'own' | 'unknown'
  tool: ToolPlan | undefined
  sequential: boolean
  background: boolean
  turn: Turn
  decision: Decision
  /** How many pauses go by before the decision. With 0, `approve` gives it. */
  asks: number
  thinkMs: number
}

/** A piece of a model's stream. `end` is the length of the call's text so far. */
export type Piece =
  | { type: 'text'; delta: string; isReasoning?: boolean }
  | { type: 'start'; call: Call }
  | { type: 'delta'; call: Call; delta: string; end: number }

export type Finish = 'stop' | 'tool-calls' | 'length' | 'refusal' | 'filtered'
/** An HTTP error in place of a stream. Only after `gateway` may the model have worked. */
export type HttpError = 'overflow' | 'turned-away' | 'gateway'
export type Ending = Finish | HttpError | 'error' | 'overload' | 'silence' | 'eof'

export interface Turn {
  calls: Call[]
  pieces: Piece[]
  /** The wait before each piece, and before the ending. */
  gaps: number[]
  /**
   * How many of those waits are 0 and mark no step. A request that was sent on a guess gets that far
   * and then waits to count, so a run takes the same time with guesses and without.
   */
  atOnce: number
  ending: Ending
  /** The piece at which the world changes, so that a `peek` before it is out of date. */
  changeAt: number
  /** What the model writes on its first try, which breaks off. */
  failedTry?: Turn | undefined
  /** What an inner agent writes if its call is discarded, and then given the same task again. */
  secondTry?: Turn | undefined
  /** For an inner agent: the call that it serves, and whether that call's final input is its task. */
  outer?: { call: Call; counts: boolean }
}

export interface InnerPlan {
  early: ToolPlan['early']
  /** Whether the tool has a schema of its own, so that the task is JSON. */
  schema: boolean
  /** Whether the tool has `pause: false`. */
  denies: boolean
  background: boolean
  sequential: boolean
  /** How a wrapper runs the agent on a second task too, if there is one. */
  secondRun: 'after' | 'beside' | undefined
}

/** A check gives its `verdict` on text that holds `objectsTo`, and passes any other. */
export interface GuardPlan {
  ms: number
  verdict: 'pass' | 'refuse' | 'throw'
  objectsTo: string
}

export interface Guards {
  input: GuardPlan
  output: GuardPlan
  inputBesideModel: boolean
  streamUnchecked: boolean
  /** Whether the agent that is handed off to has the same checks, or none of its own. */
  onBothAgents: boolean
}

export interface CompactPlan {
  atTokens: number
  /** How long the summary's model takes, and how its reply ends. */
  ms: number
  ending: Ending
}

/** How the machine that runs a thread is lost. */
export interface Crash {
  /** At which of its writes, counted from 0. */
  write: number
  /** Whether that write has reached the store. */
  isStored: boolean
  /** Set if it is only cut off: how long after the takeover it reaches the store again. */
  backAfterMs: number | undefined
}

export interface HookPlan {
  ms: number
  throws: boolean
}

export interface Scenario {
  seed: number
  features: ReadonlySet<Feature>
  tools: ToolPlan[]
  /** The last one is the answer, which the model gives as often as it is asked. */
  turns: Turn[]
  /** By `keyOf`. */
  calls: Map<string, Call>
  /** What the model gives in place of the answer, before it gives that. */
  nonAnswers: Turn[]
  inner: InnerPlan
  /** The inner agent's first turn for each task. */
  innerTurns: Map<string, Turn>
  hooks: { run: HookPlan; agent: HookPlan }
  reader: 'no stream' | 'absent' | 'fast' | 'slow'
  approver: boolean
  maxConcurrent: number | undefined
  maxTurns: number
  limits: Limits
  guards: Guards | undefined
  prepare: 'history' | 'messages' | 'tools' | undefined
  compact: CompactPlan | undefined
  /** The names of the outer agent's deferred tools. */
  deferred: string[] | undefined
  /** How often the default of a `drifting` schema changes. */
  drift: 'at each pause' | 'every time'
  /** With `doubleClick`: how long after each resume the same state is resumed again. */
  secondClickMs: number
  journalMs: number
  /** Whether the user adds a message when the run is first resumed. */
  speaksAtPause: boolean
  crash: Crash | undefined
  /** Steps are counted over the model, the tools and the hooks. */
  steerAt: number[]
  abort: { step: number; byLeaving: boolean } | undefined
}

/** Names a call, also after the runner has given a repeated id a suffix. */
export function keyOf(callId: string, toolName: string): string {
  return `${callId.replace(/_\d+$/, '')} ${toolName}`
}

/** The task of a wrapper's second inner run. */
export function secondTask(task: string): string {
  return `${task}b`
}

/** The tool that no agent is offered. With `defer` it exists, and is never searched for. */
export const MISSING = 'missing'

/** The structured answer. */
export const ANSWER = { answer: 42, words: ['tide', '潮 🌊'] }

/** The file that a user attaches, and that a tool shows. */
export const FILE = {
  type: 'file',
  data: btoa('%PDF-1.7'),
  mediaType: 'application/pdf',
  filename: 'tides.pdf',
} as const

/** The text of a file that a user attaches too, and that input checks have to read. */
export const MEMO = 'memo'

/** How long an overloaded model asks to be left alone. It is longer than the runner's own wait. */
export const RETRY_AFTER_MS = 900

/** How long calls hold a turn before the next request goes out on a guess. */
export const HELD_MS = 300

/** How long `prepareTurn` takes. */
export const PREPARING_MS = 5
