import {
  ForerunError,
  messageOf,
  type Decision,
  type Message,
  type ModelUsage,
  type ToolMessage,
} from '@forerun/tool-context'
import { abandonment, copy } from '@forerun/tool-context/internal'
import type { Agent } from '../agent/agent.js'
import { reachableAgents } from '../agent/handoffs.js'
import { hasUncheckedText, hidesReasoning, without, withoutText } from '../guardrails/output.js'
import { errorResult, isModels } from '../model/history.js'
import type { CallRecord, RunState } from '../result.js'
import { checkEdits } from '../resume/decisions.js'
import {
  waitingInBackground,
  waitingInTurn,
  withInnerCalls,
  type WaitingCall,
} from '../resume/waiting-calls.js'
import { applyChange, type Change } from '../state/changes.js'
import { applyEntry, readEntry } from '../state/from-journal.js'
import type { JournalEntry } from '../state/journal-entry.js'
import type { SavedRun } from '../state/saved-run.js'
import { newState } from '../state/new-state.js'
import { NumberedHistory, type HistoryEdit } from './numbered-history.js'

/** What a followed run begins with. Give the same again to follow it after a crash. */
export interface FollowedRun {
  runId: string
  /** The history so far, ending with the user's new messages. The journal leaves it out. */
  messages: readonly Message[]
  /** The name of the agent in charge. The default, also for one that is unknown, is the first. */
  agentName?: string | undefined
}

/** Changes that leave every message as it is. */
const QUIET: readonly Change['type'][] = ['call', 'inner', 'usage', 'close', 'input-passed']
/** Changes that touch only the open turn, or append. */
const AT_THE_END: readonly Change['type'][] = [
  'turn',
  'result',
  'background',
  'deliver',
  'append',
  'output-passed',
]

/**
 * Reads a run's journal as it is written, for a store that keeps the conversation itself. Start
 * the run with `resume(agent, follower.state, { journal })`, and `add` each entry.
 */
export class JournalFollower {
  /** Whether the run has replaced its history, as with a summary. */
  wasReplaced = false
  readonly #first: Agent
  readonly #agents: ReadonlyMap<string, Agent>
  readonly #numbered: NumberedHistory
  /** Reasoning that no check could judge. The model gets it back during its run, and no reader does. */
  readonly #unjudged = new Set<string | undefined>()
  #saved: SavedRun
  #last: Pick<JournalEntry, 'runId' | 'seq'>

  constructor(agent: Agent<never>, { runId, messages, agentName = agent.name }: FollowedRun) {
    this.#first = agent as Agent
    this.#agents = reachableAgents(this.#first)
    this.#saved = newState(
      this.#agents.has(agentName) ? agentName : agent.name,
      [...messages],
      runId,
    )
    this.#numbered = new NumberedHistory(messages)
    this.#last = { runId, seq: -1 }
  }

  /** Where the run stands, for `resume`. */
  get state(): RunState {
    const journal = { seq: this.#last.seq + 1, inSync: true, wasRead: true } as const
    const state: SavedRun = { ...this.#saved, journal }
    return state
  }

  /** The history that the model goes on from. */
  get messages(): readonly Message[] {
    return this.#saved.record.messages
  }

  get usageByModel(): readonly ModelUsage[] {
    return this.#saved.record.usageByModel
  }

  /** The name of the agent in charge. */
  get agentName(): string {
    return this.#saved.agent
  }

  /** How many turns the model has taken. */
  get turns(): number {
    return this.#saved.record.turns.length
  }

  /**
   * The calls that have no result yet, by the ids that `pending` uses. For one that awaits approval,
   * `question` is text that changes if the call is put to a person again with other arguments.
   */
  openCalls(): { id: string; turn: number; hasBegun: boolean; question: string | undefined }[] {
    return withInnerCalls(this.#waiting()).map(({ id, turn, open }) => ({
      id,
      turn,
      hasBegun: open.begun ?? false,
      question:
        open.approval === 'pending' ? `${open.calledAt} ${open.shown?.json ?? ''}` : undefined,
    }))
  }

  /** The background calls that have ended, and whose results have yet to enter the history. */
  undelivered(): { message: ToolMessage; record: CallRecord }[] {
    return this.#saved.background?.flatMap(({ ended }) => ended ?? []) ?? []
  }

  /** Rejects with `invalid_input` if a decision has arguments that do not fit its call's schema. */
  checkDecision(id: string, decision: Decision): Promise<void> {
    return checkEdits(withInnerCalls(this.#waiting()), new Map([[id, decision]]))
  }

  /**
   * Takes the next entry, and says what it does to the history. Placeholders of calls that wait, and
   * text that has yet to pass its checks, are left out. It throws `invalid_state` for a bad entry.
   */
  add(entry: JournalEntry): HistoryEdit[] {
    const edits: HistoryEdit[] = []
    try {
      applyEntry(this.#saved, readEntry(entry, this.#last, 'it'), (change) => {
        for (const edit of this.#apply(change)) edits.push(edit)
      })
    } catch (cause) {
      const message = `Entry ${this.#last.seq + 1} of the journal cannot be read: ${messageOf(cause)}`
      throw new ForerunError('invalid_state', message, { cause })
    }
    this.#last = { runId: entry.runId, seq: entry.seq }
    return edits
  }

  /**
   * Closes the history of a run that will not go on, so that each call has a result. `why` is for
   * the model. Give the run's error if there is one, since it knows what the journal does not.
   */
  giveUp(why: string, error?: ForerunError): HistoryEdit[] {
    const from = this.#firstOpenPosition()
    if (error?.state) this.#saved = copy(error.state as SavedRun)
    const saved = this.#saved
    const { record } = saved
    const brokenTurn = error?.messages?.slice(record.messages.length) ?? []
    for (const call of this.#waiting()) applyChange(saved, givenUp(call, why, record.durationMs))
    if (saved.background) applyChange(saved, { type: 'deliver' })

    const { at = -1 } = saved.openTurn ?? {}
    const turn = record.messages[at]
    const edits: HistoryEdit[] = []
    if (turn?.role === 'assistant' && hasUncheckedText(saved, this.#agentsInCharge())) {
      if (turn.toolCalls) record.messages[at] = withoutText(turn)
      else {
        edits.push(...this.#compare(from), ...this.#numbered.remove([at]))
        record.messages.splice(at, 1)
      }
    }
    delete saved.openTurn
    const brokenFrom = record.messages.length
    record.messages.push(...brokenTurn)
    return [...edits, ...this.#compare(from, brokenFrom)]
  }

  #apply(change: Change): HistoryEdit[] {
    const from = AT_THE_END.includes(change.type) ? this.#firstOpenPosition() : 0
    const before = this.messages
    applyChange(this.#saved, change)
    if (QUIET.includes(change.type)) return []
    if (
      change.type === 'turn' &&
      change.message.reasoning &&
      hidesReasoning(this.#agentsInCharge())
    ) {
      this.#unjudged.add(change.message.reasoning)
    }
    if (change.type === 'history') {
      this.wasReplaced = true
      this.#numbered.replace(this.messages)
      return []
    }
    if (change.type !== 'refuse') return this.#compare(from)
    // A note may stand in the place of a refused message, and then nothing moves.
    const removedCount = before.length - this.messages.length
    const removed = change.at.slice(change.at.length - removedCount)
    return [...this.#numbered.remove(removed), ...this.#compare(0)]
  }

  #firstOpenPosition(): number {
    return this.#saved.openTurn?.at ?? this.#numbered.length
  }

  /** From `brokenFrom` on, the messages are those of a turn that never entered the state. */
  #compare(from: number, brokenFrom = Infinity): HistoryEdit[] {
    const shown = this.messages.slice(from).map((message, at) => this.#shown(message, from + at))
    return this.#numbered.compare(from, shown).map(({ position, ...edit }) => {
      if (position < brokenFrom) return { ...edit, ...this.#originOf(edit.message, position) }
      const status = edit.message?.role === 'tool' ? ('aborted' as const) : undefined
      return { ...edit, turn: this.turns + 1, status }
    })
  }

  #shown(whole: Message, position: number): Message | undefined {
    const isUnjudged = whole.role === 'assistant' && this.#unjudged.has(whole.reasoning)
    const message = isUnjudged ? without(whole, { text: false, reasoning: true }) : whole
    const { openTurn } = this.#saved
    if (!openTurn || position < openTurn.at) return message
    if (message.role === 'tool') {
      return openTurn.waiting.some(({ callId }) => callId === message.callId) ? undefined : message
    }
    const holding = this.#agentsInCharge().filter((agent) => !agent.guardrails?.streamUnchecked)
    const isHeld = position === openTurn.at && hasUncheckedText(this.#saved, holding)
    if (message.role !== 'assistant' || !isHeld) return message
    return message.toolCalls && withoutText(message)
  }

  #originOf(message: Message | undefined, position: number): Partial<HistoryEdit> {
    if (!message || message.role === 'user') return {}
    if (message.role === 'assistant') {
      return isModels(message, position, this.messages) ? { turn: this.turns } : {}
    }
    if (message.running) return { turn: this.turns }
    const id = message.resultOf ?? message.callId
    const call = this.#saved.record.calls.findLast(({ callId }) => callId === id)
    return { turn: call?.turn, status: call?.status, rejected: call?.rejected }
  }

  #agentsInCharge(): Agent[] {
    return [this.#first, this.#agents.get(this.#saved.agent) ?? this.#first]
  }

  #waiting(): WaitingCall[] {
    const tools = this.#agents.get(this.#saved.agent)?.tools ?? []
    return [...waitingInBackground(this.#saved, this.#agents), ...waitingInTurn(this.#saved, tools)]
  }
}

/** The result of a call that no process will take up. */
function givenUp({ open, written, turn }: WaitingCall, why: string, endedAt: number): Change {
  const { callId, toolName, args } = written
  const times = { calledAt: open.calledAt, endedAt, attempts: [] }
  return {
    type: 'result',
    message: errorResult(written, abandonment(why, open.begun ?? false).message),
    record: { callId, toolName, args, status: 'aborted', attempts: 0, headStartMs: 0, turn, times },
  }
}
