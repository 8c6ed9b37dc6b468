import type { Agent, ToolsOf } from '@forerun/runner'
import type { ToolTypes } from '@forerun/tool-context'
import type { DynamicToolUIPart, FileUIPart, ReasoningUIPart, TextUIPart } from 'ai'
import type { ProgressPart } from '../bridge/progress.js'
import type { ToolPart, Types } from '../bridge/ui-message.js'

/** Where an answer stands. */
export type AnswerMetadata =
  /** `waiting` is for an approval. `continued` means that the run went on after the next message. */
  | { status: 'running' | 'waiting' | 'continued' | 'completed' | 'truncated' | 'stopped' }
  | { status: 'refused'; reason: string }
  | { status: 'failed'; reason: string; code: string }

/** A call that an inner agent has made. */
export interface InnerCall {
  /** It is `OUTER/INNER`. */
  toolCallId: string
  toolName: string
  input?: unknown
  status: 'running' | 'ok' | 'error' | 'denied' | 'aborted'
  /** Its latest progress. */
  data?: unknown
}

/** What a call is doing. Once it has ended, only `toolName` and `stopped` are left. */
export type CallProgress<Name = string, Data = unknown> = ProgressPart<Name, Data>['data'] & {
  /** Set while the call runs beside the model. */
  background?: true
  /** Set if the call's error is only that it was stopped or cancelled. */
  stopped?: true
  /** What the agent that serves this call has written. */
  text?: string
  /** The calls of that agent. */
  calls?: InnerCall[]
  /** Set on an inner agent's question: the call that this agent serves. */
  parentCallId?: string
}

/** The part that follows each call, with the call's id. */
export interface CallProgressPart<Name = string, Data = unknown> extends ProgressPart<Name, Data> {
  data: CallProgress<Name, Data>
}

type PartsOf<T> = T extends Types
  ? ToolPart<T, T['result']> | CallProgressPart<T['name'], T['progress']>
  : never

/** Any part that a thread is shown with. */
export type Part = TextUIPart | ReasoningUIPart | FileUIPart | DynamicToolUIPart | CallProgressPart

/**
 * A message of `useChat` under `chatHandler`, typed by the tools of an agent and its handoffs.
 * For the questions of inner agents, give a union: `ChatMessage<typeof desk | typeof billing>`.
 */
export interface ChatMessage<Agents extends Agent<never> = Agent<never>> {
  id: string
  role: 'system' | 'user' | 'assistant'
  /** Only an answer has it. */
  metadata?: AnswerMetadata
  parts: (TextUIPart | ReasoningUIPart | FileUIPart | PartsOf<ToolTypes<ToolsOf<Agents>>>)[]
}

/** All that the agent said and did between two of the user's messages. */
export interface Answer {
  id: string
  role: 'assistant'
  metadata: AnswerMetadata
  parts: Part[]
}

/** An answer's id is known as soon as the user's message is. */
export function answerIdOf(userMessageId: string): string {
  return `${userMessageId}-answer`
}
