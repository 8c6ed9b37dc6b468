import type { FinishReason } from '@forerun/hooks'
import type { JsonObject, ToolCall, ToolMessage } from '@forerun/tool-context'
import type { CallRecord, RunRecord, RunState } from '../result.js'

/** The validated arguments that a question held, as JSON. Without `json`, they were the model's. */
export interface Shown {
  json?: string
}

/** A call that has no result yet. */
export interface OpenCall {
  callId: string
  calledAt: number
  approval: 'pending' | 'given' | 'none'
  shown?: Shown
  /** It was put to a person a second time, because validation had changed its arguments. */
  askedAgain?: true
  /** The arguments that it was approved with, if they are not the model's. */
  editedArgs?: JsonObject
  /** Its arguments were cut or were not JSON, so what the history holds must never run. */
  broken?: true
  /** It names a tool that was not on offer. */
  unknown?: true
  /** It has been confirmed, so it may have had an effect. */
  begun?: true
  /** The run of the agent that serves it. */
  inner?: SavedRun
  /** Further runs, by their number from 1, if a wrapper started more than one. */
  moreInner?: Record<number, SavedRun>
  /** Only in stored journals: it had further inner runs that are not on record. */
  severalInner?: true
}

/** The model's last turn, until the run has acted on it. */
export interface OpenTurn {
  /** Where its message is in the history. A state without it ends with this turn. */
  at: number
  reason: FinishReason
  /** The result of each of these is a placeholder in the history. */
  waiting: OpenCall[]
  /** Whether `prepareTurn` gave it tools that the agent lacks. */
  preparedTools: boolean
  /** Its text has been through the output checks. */
  checked?: true
}

/** A call that has outlived its turn, until its result is in the history. */
export interface BackgroundCall extends OpenCall, ToolCall {
  agent: string
  turn: number
  backgroundAt: number
  ended?: { message: ToolMessage; record: CallRecord }
}

/** Where a run stands. A live run keeps this up to date, and a state is a copy of it. */
export interface SavedRun extends RunState {
  agent: string
  record: RunRecord
  /** Names the run in events, and is the root of its calls' idempotency keys. */
  runId: string
  openTurn?: OpenTurn
  background?: BackgroundCall[]
  /** What input checks have yet to see: new user messages, or the history for a new agent. */
  unchecked?: { from: number; by: 'all' | 'agent' }
  /** How many turns in a row were cut for a rejected call. */
  cuts?: number
  /** Whether the one repair turn has been spent. */
  repaired?: true
  /** The last turn after which the model was told that it had given no answer. */
  remindedAfter?: number
  /** Why a guardrail has ended the run. Only a new message from the user lifts it. */
  refusal?: { reason: string }
  /** Where the run stands in its journal. Only a state that has been handed out has it. */
  journal?: {
    /** The number of the next entry. */
    seq: number
    /** Whether the entries before it hold this very state. */
    inSync: boolean
    /** Whether `stateFromJournal` made this state. */
    wasRead?: true
  }
}
