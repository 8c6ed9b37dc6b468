// How a thread lies in its store. This is a stored format: a change needs a new `TABLES_VERSION`,
// a migration and a fixture.
//
//   head         the small JSON below, written with every change
//   message/N    each message, for good
//   sent/ID      marks a message id as used
//   history      the model's history, once a summary has made it differ from the messages
//   queue        messages that the agent has yet to get
//   questions    open questions, and decisions that the run has yet to store
//   journal/N    the entries of the run under way, removed at its end
//   live/…       its text and progress, only while another process watches, removed at its end

import type { Decision, Json, Message, ModelUsage, UserMessage } from '@forerun/runner'
import type { Item, ItemRange } from '../store/store.js'
import type { MessageDetails, Question, RunEnding } from '../types.js'

export interface Head {
  /** Tells a thread from a deleted one with the same key. */
  incarnation: string
  /** Counts the changes, other than to `live/`. */
  revision: number
  /** How many positions of `message/` have been given out. Some of them may be empty. */
  length: number
  /** Messages before this position change only together with `rewrites`. */
  settled: number
  rewrites: number
  /** The start of the first message. */
  title?: string
  /** The agent in charge. */
  agent?: string
  /** What the runs before the present one have spent. */
  spent: ModelUsage[]
  /** With a `history` item: the position of the first message that follows it. */
  historyUpTo?: number
  run?: RunHead
  lastRun?: RunEnding
}

/** A run that is under way or waits. */
export interface RunHead {
  id: string
  /** The position of the first message that the run adds. */
  base: number
  /** The agent that it began with. */
  agent?: string
  /** How many entries its journal has. */
  entries: number
  spent: ModelUsage[]
  /** Names the present claim of a process on the run. A run that only waits has none. */
  claim?: string
  /** How many processes were lost with it since it last got anything done. */
  losses: number
  /** Its process has closed in good order, so that taking it up counts as no loss. */
  handedOver?: true
  /** Somebody has asked it to stop. */
  stop?: true
  /** Another process watches, so text and progress go through the store. */
  watched?: true
}

/** A message with its details. */
export interface StoredMessage extends Omit<MessageDetails, 'queued'> {
  message: Message
  /** The tool's result is the message's content, as it is or parsed, and is not stored twice. */
  resultIs?: 'text' | 'json'
}

export interface QueuedMessage {
  id: string
  message: UserMessage
  /** It was sent before a stop, so it starts no run by itself. */
  stopped?: true
}

export interface StoredQuestion extends Question {
  /** What the journal says of the call while this question holds. */
  asked: string
  decision?: Decision
}

export const QUEUE = 'queue'
export const QUESTIONS = 'questions'
export const HISTORY = 'history'
export const LIVE_CALLS = 'live/calls'

type List = 'message' | 'journal' | 'live/reply'

/** Padded, so that names sort as their numbers do. */
export function nameAt(list: List, position: number): string {
  return `${list}/${String(position).padStart(10, '0')}`
}

/** The items of a list from one position on. */
export function rangeFrom(list: List, position = 0): ItemRange {
  return { from: nameAt(list, position), to: `${list}0` }
}

/** `0` is the character after `/`. */
export const ALL_LIVE: ItemRange = { from: 'live/', to: 'live0' }

/** The range of exactly one item. */
export function only(name: string): ItemRange {
  return { from: name, to: `${name}\x01` }
}

/** Escaped, so that every name is ASCII and sorts the same in each store. */
export function sentName(id: string): string {
  return `sent/${encodeURIComponent(id)}`
}

/** The values of one list among some items, by their positions. */
export function listIn<T>(items: readonly Item[], list: List): Map<number, T> {
  const own = items.filter(({ name }) => name.startsWith(`${list}/`))
  return new Map(own.map(({ name, body }) => [Number(name.slice(-10)), JSON.parse(body) as T]))
}

/** The value of one item, if it is among them. */
export function valueIn(items: readonly Item[], name: string): unknown {
  const body = items.find((item) => item.name === name)?.body
  return body === undefined ? undefined : JSON.parse(body)
}

/** The id of the message that a run's turn writes. It is known before the message is. */
export function turnMessageId(runId: string, turn: number): string {
  return `${runId}-t${turn}`
}

/** How a tool's result is stored beside its message. */
export function storedResult({ content }: Message, result: Json): Partial<StoredMessage> {
  if (result === content) return { resultIs: 'text' }
  return JSON.stringify(result) === content ? { resultIs: 'json' } : { result }
}

/** A stored message's details, as a user gets them. */
export function detailsOf({ message, resultIs, ...details }: StoredMessage): MessageDetails {
  if (!resultIs) return details
  // A long text that a server has refused has become a part, which carries that mark.
  const [part] = typeof message.content === 'string' ? [] : message.content
  const text = part?.type === 'text' ? part.text : (message.content as string)
  return { ...details, result: resultIs === 'text' ? text : (JSON.parse(text) as Json) }
}
