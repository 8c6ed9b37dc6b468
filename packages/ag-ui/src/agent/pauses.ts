import type { Interrupt, ResumeEntry } from '@ag-ui/core'
import type { Decision, ModelUsage, RunResult, RunState } from '@forerun/runner'
import type { ToolActivity } from '../activity.js'
import { badAnswer, isEdit, notEditable, questionAbout, readDecision } from '../answers.js'
import type { PauseStore } from './pause-store.js'
import { digest } from './seal.js'

const VERSION = 1

/** How the client knows a turn. */
export interface TurnIds {
  messageId: string
  /** `[the run's id, the client's]` of each call. */
  calls: [string, string][]
  /** Those of the calls that have yet to end. */
  activities?: ToolActivity[]
}

/** How the client knows the turns of one run that still have open calls. */
export interface LanePlace {
  turn: TurnIds
  /** The calls whose inner agent has paused in the background. */
  background?: { callId: string; toolName: string; turn: TurnIds }[]
}

/** How the client knows a paused inner run. */
export interface InnerPlace extends LanePlace {
  subagentRunId: string
}

/** Where a paused run stands in the client's thread. */
export interface Place extends LanePlace {
  /** The paused inner runs, each under the start of its pending calls' ids. */
  inner?: [string, InnerPlace][]
  /** The ids of the user's messages that were added on resuming. */
  heard?: string[]
}

/** What the store holds. Within a version, it may only gain optional fields. */
interface Pause extends Place {
  version: number
  expiresAt: number
  state: RunState
  /** `[interrupt id, the run's call id]` of each call that waits for approval. */
  interrupts: [string, string][]
  /** The interrupts whose call may be edited. */
  editable?: string[]
  /** What the run has spent so far. */
  usageByModel?: ModelUsage[]
}

/** A pause that has been taken out of the store, with the client's decisions. */
export interface Resumption {
  state: RunState
  place: Place
  approvals: Record<string, Decision | undefined>
  hasEdits: boolean
  usageByModel: ModelUsage[]
  /** Lets the pause be answered again. Nothing of it may have run. */
  putBack(): Promise<void>
}

interface Settings {
  store: PauseStore
  ttlMs: number
  mayEdit: (toolName: string) => boolean
  /** Whether any tool may be edited. */
  takesEdits: boolean
}

/** The paused runs of one user's thread. A client holds only the ids of their interrupts. */
export class Pauses {
  readonly #settings: Settings
  readonly #owner: string[]
  #spent = false

  constructor(settings: Settings, userId: string, threadId: string) {
    this.#settings = settings
    this.#owner = [userId, threadId]
  }

  /** Whether the interrupts that this request answers are gone, so that no answer can work again. */
  get spent(): boolean {
    return this.#spent
  }

  /** Stores a paused run, and gives the interrupts to end the response with. */
  async save(
    { state, pending, usageByModel }: RunResult & { status: 'paused' },
    place: Place,
  ): Promise<{ interrupts: Interrupt[]; key: string; expiresAt: number }> {
    const { store, ttlMs, mayEdit } = this.#settings
    const expiresAt = Date.now() + ttlMs
    const asked = pending.map((call) => ({ id: crypto.randomUUID(), ...call }))
    const interrupts = asked.map(({ id, callId }): [string, string] => [id, callId])
    const editable = asked.filter(({ toolName }) => mayEdit(toolName)).map(({ id }) => id)
    const pause: Pause = {
      version: VERSION,
      expiresAt,
      state,
      ...place,
      interrupts,
      editable,
      usageByModel,
    }
    const key = await this.#key(asked.map(({ id }) => id))
    await store.set(key, JSON.stringify(pause), ttlMs)
    const onWire = callsOnWire(place)
    const questions = asked.map((call) => ({
      id: call.id,
      ...questionAbout(call, mayEdit(call.toolName)),
      ...onWire.get(call.callId),
      expiresAt: new Date(expiresAt).toISOString(),
    }))
    return { interrupts: questions, key, expiresAt }
  }

  /** Removes a pause that the client has moved on from. It gives `true` if nobody had answered it. */
  async withdraw(key: string): Promise<boolean> {
    return Boolean(await this.#settings.store.take(key))
  }

  /** Takes the pause that these entries answer. Gives nothing if the request starts a new run. */
  async take(entries: ResumeEntry[] = []): Promise<Resumption | undefined> {
    if (entries.length === 0) return undefined
    const { store, takesEdits } = this.#settings
    // Before taking, so that a bad answer does not use the pause up.
    const decisions = new Map(
      entries.map((entry) => [entry.interruptId, readDecision(entry, takesEdits)]),
    )
    const key = await this.#key(entries.map(({ interruptId }) => interruptId))
    const stored = await store.take(key)
    this.#spent = true
    const pause = stored ? (JSON.parse(stored) as Pause) : undefined
    if (pause && pause.version !== VERSION) {
      throw new Error(`A stored pause has version ${pause.version}. Upgrade @forerun/ag-ui.`)
    }
    if (!stored || !pause || pause.expiresAt <= Date.now()) {
      // Cancelling is the protocol's way past an interrupt that can no longer be answered.
      if (entries.every(({ status }) => status === 'cancelled')) return undefined
      throw badAnswer(
        'No paused run waits for exactly these interrupts: they are unknown, expired, incomplete or already answered.',
      )
    }
    const putBack = async () => {
      await store.set(key, stored, Math.max(1, pause.expiresAt - Date.now()))
      this.#spent = false
    }
    const edited = [...decisions.keys()].filter((id) => isEdit(decisions.get(id)))
    if (!edited.every((id) => pause.editable?.includes(id))) {
      await putBack()
      throw notEditable()
    }
    const approvals = Object.fromEntries(
      pause.interrupts.map(([id, callId]) => [callId, decisions.get(id)]),
    )
    const { state, usageByModel = [] } = pause
    return { state, place: pause, approvals, hasEdits: edited.length > 0, usageByModel, putBack }
  }

  /** Another user, thread or set of interrupts has another key, so it finds and harms nothing. */
  async #key(interruptIds: string[]): Promise<string> {
    return `forerun-pause:${await digest([...this.#owner, interruptIds.toSorted()])}`
  }
}

/** How the client knows each call that may be pending, by the id that `pending` gives it. */
function callsOnWire({ turn, inner = [] }: Place) {
  const runs: [string, Partial<InnerPlace> & Place][] = [['', { turn }], ...inner]
  return new Map(
    runs.flatMap(([path, { turn, subagentRunId }]) =>
      turn.calls.map(
        ([callId, toolCallId]) => [path + callId, { toolCallId, subagentRunId }] as const,
      ),
    ),
  )
}
