// A watcher's events are the difference between the thread now and what that watcher has been told.
// So nothing is queued for a slow one: it gets its text in larger pieces, and the latest progress.

import type { AssistantMessage, ToolMessage } from '@forerun/runner'
import { detailsOf, type StoredMessage } from '../record/layout.js'
import { pendingOf, stateOf } from '../record/state.js'
import { statusOf } from '../record/steps.js'
import { sumOf } from '../record/usage.js'
import type { CallRef, ReplySoFar, ThreadEvent, ThreadSnapshot } from '../types.js'
import { CallDiffer } from './call-differ.js'
import { merged, type Live, type LiveReply, type Piece } from './live.js'
import type { Lasting, Mirror } from './mirror.js'

/** What a watcher has had of a reply whose message is not stored yet. */
interface ToldReply extends ReplySoFar {
  source: LiveReply
  claim: string
  pieceCount: number
}

/** What one watcher has been told, and the events that bring it up to date. */
export class Differ {
  readonly #firstAgent: string
  readonly #events: ThreadEvent[] = []
  #calls = new CallDiffer(this.#events)
  #lasting: Lasting | undefined
  /** By id. For a queued message it is just a mark. */
  #messages = new Map<string, StoredMessage | 'queued'>()
  #reply: ToldReply | undefined
  #pending = ''
  #status = ''

  constructor(firstAgent: string) {
    this.#firstAgent = firstAgent
  }

  /** The events since the last time. They share nothing with the thread. */
  next({ lasting, live, lastLive }: Pick<Mirror, 'lasting' | 'live' | 'lastLive'>): ThreadEvent[] {
    if (!lasting) return []
    const incarnation = this.#lasting?.head.incarnation
    const isFirst = incarnation === undefined
    if (isFirst || (incarnation !== '' && incarnation !== lasting.head.incarnation)) {
      return [structuredClone(this.#snapshot(lasting, live))]
    }
    const hasChanged = lasting !== this.#lasting
    const wasRunning = this.#lasting?.head.run?.claim !== undefined
    // A run's events come between the status that begins it and the one that ends it.
    if (hasChanged && !wasRunning) this.#diffStatus(lasting, 'running')
    if (hasChanged) this.#diffMessages(lasting, lastLive)
    this.#diffLive(lasting, live)
    if (hasChanged) this.#diffPending(lasting)
    if (hasChanged) this.#diffStatus(lasting)
    this.#lasting = lasting
    return this.#events
      .splice(0)
      .map((event) => ('delta' in event ? event : structuredClone(event)))
  }

  #snapshot(lasting: Lasting, live: Live | undefined): ThreadSnapshot {
    this.#calls = new CallDiffer(this.#events)
    this.#reply = undefined
    this.#lasting = lasting
    this.#messages = new Map([...lasting.messages.values()].map((stored) => [stored.id, stored]))
    for (const { id } of lasting.queue) this.#messages.set(id, 'queued')
    for (const stored of lasting.messages.values()) this.#calls.noteStored(stored)
    this.#diffLive(lasting, live)
    this.#diffPending(lasting)
    this.#diffStatus(lasting)
    this.#events.length = 0

    const state = stateOf(lasting, lasting.messages.values(), this.#firstAgent)
    const snapshot: ThreadSnapshot = { type: 'snapshot', ...state, calls: this.#calls.told() }
    const told = this.#reply as ToldReply | undefined
    if (!told) return snapshot
    const { messageId, text, reasoning, calls } = told
    return { ...snapshot, reply: { messageId, text, reasoning, calls } }
  }

  #diffMessages({ messages, queue }: Lasting, live: Live | undefined): void {
    const told = this.#messages
    const current = new Map<string, StoredMessage | 'queued'>()
    const afresh = new Set<string | undefined>()
    for (const stored of messages.values()) {
      const { id, message } = stored
      const before = told.get(id)
      current.set(id, stored)
      // A reply starts afresh when a check takes out its text, and its calls then end once more.
      if (message.role === 'tool' && (before !== stored || afresh.has(stored.callMessageId)))
        this.#calls.addResult(stored as StoredMessage & { message: ToolMessage }, live)
      if (before === stored) continue
      const isReply = message.role === 'assistant' && !stored.fromRunner
      if (isReply && !this.#completeReply(id, message, before)) afresh.add(id)
      this.#events.push({ type: 'message', message, ...detailsOf(stored) })
    }
    for (const { id, message } of queue) {
      current.set(id, 'queued')
      if (!told.has(id)) this.#events.push({ type: 'message', message, id, queued: true })
    }
    for (const id of told.keys())
      if (!current.has(id)) this.#events.push({ type: 'message-removed', id })
    this.#messages = current
  }

  /**
   * Sends what the watcher lacks of a stored message, so that its deltas always add up to it. It
   * gives `false` if what the watcher had was void.
   */
  #completeReply(
    messageId: string,
    { content, reasoning = '', toolCalls = [] }: AssistantMessage,
    before: StoredMessage | 'queued' | undefined,
  ): boolean {
    if (this.#reply?.messageId === messageId) this.#sendPieces(this.#reply)
    const told = this.#reply?.messageId === messageId ? this.#reply : toldOf(messageId, before)
    const holds =
      content.startsWith(told.text) &&
      reasoning.startsWith(told.reasoning) &&
      told.calls.every(
        ({ callId, toolName }, at) =>
          toolCalls[at]?.callId === callId && toolCalls[at].toolName === toolName,
      )
    if (!holds) this.#discard(messageId)
    if (this.#reply?.messageId === messageId) this.#reply = undefined

    const had = holds ? told : toldOf(messageId, undefined)
    const rest: Piece[] = [
      { type: 'reasoning-delta', delta: reasoning.slice(had.reasoning.length) },
      { type: 'text-delta', delta: content.slice(had.text.length) },
      ...toolCalls.slice(had.calls.length).flatMap(({ callId, toolName, args }): Piece[] => [
        { type: 'tool-call-start', callId, toolName },
        { type: 'tool-call-delta', callId, delta: JSON.stringify(args) },
      ]),
    ]
    for (const piece of rest) {
      if (!('delta' in piece) || piece.delta) this.#events.push({ ...piece, messageId })
    }
    return holds
  }

  #diffLive({ head }: Lasting, live: Live | undefined): void {
    const { reply } = live ?? {}
    const isDue = reply && reply.follows <= head.revision && !this.#messages.has(reply.messageId)
    const told = this.#reply
    const isVoid =
      told && (told.claim !== head.run?.claim || (isDue && reply.tryId !== told.source.tryId))
    if (isVoid) this.#discard(told.messageId)
    if (live && isDue) {
      const empty = toldOf(reply.messageId, undefined)
      this.#reply ??= { ...empty, source: reply, claim: live.claim, pieceCount: 0 }
      this.#sendPieces(this.#reply)
    }
    const tryId = this.#reply?.source.tryId
    this.#calls.diff(live, (call) => this.#isStored(call) || (!!tryId && call.tryId === tryId))
  }

  /** What is live may be older than the messages, and still have the calls of a try that broke off. */
  #isStored({ messageId, callId }: CallRef): boolean {
    const stored = this.#messages.get(messageId)
    if (typeof stored !== 'object' || stored.message.role !== 'assistant') return false
    const { toolCalls = [] } = stored.message
    return toolCalls.some((call) => `${callId}/`.startsWith(`${call.callId}/`))
  }

  #sendPieces(told: ToldReply): void {
    const { messageId, source } = told
    for (const piece of merged(source.pieces.slice(told.pieceCount))) {
      this.#events.push({ ...piece, messageId })
      if (piece.type === 'tool-call-start') {
        told.calls.push({ callId: piece.callId, toolName: piece.toolName, argsText: '' })
      } else if (piece.type === 'tool-call-delta') {
        const call = told.calls.findLast(({ callId }) => callId === piece.callId)
        if (call) call.argsText += piece.delta
      } else told[piece.type === 'text-delta' ? 'text' : 'reasoning'] += piece.delta
    }
    told.pieceCount = source.pieces.length
  }

  #discard(messageId: string): void {
    const isUntold = this.#reply?.messageId === messageId && this.#reply.pieceCount === 0
    if (!isUntold) this.#events.push({ type: 'reply-discard', messageId })
    if (this.#reply?.messageId === messageId) this.#reply = undefined
    this.#calls.forget(messageId)
  }

  #diffPending(lasting: Lasting): void {
    const pending = pendingOf(lasting)
    const ids = pending.map(({ questionId }) => questionId).join()
    if (ids !== this.#pending) this.#events.push({ type: 'pending', pending })
    this.#pending = ids
  }

  /** With `only`, it says nothing of any other status. */
  #diffStatus({ head }: Lasting, only?: string): void {
    const { agent = this.#firstAgent, lastRun, run, spent } = head
    const status = statusOf(head)
    // A whole run may have come and gone since the watcher last looked.
    const mark = JSON.stringify([status, agent, run?.id ?? head.revision])
    if (mark === this.#status || (only && status !== only)) return
    this.#status = mark
    const { usage } = sumOf(spent, run?.spent ?? [])
    this.#events.push({ type: 'status', status, agent, usage, ...(lastRun && { lastRun }) })
  }
}

/** What a watcher has of a message that it was sent whole, or not at all. */
function toldOf(messageId: string, before: StoredMessage | 'queued' | undefined): ReplySoFar {
  const message = typeof before === 'object' ? (before.message as AssistantMessage) : undefined
  const calls = message?.toolCalls?.map(({ callId, toolName }) => ({
    callId,
    toolName,
    argsText: '',
  }))
  return {
    messageId,
    text: message?.content ?? '',
    reasoning: message?.reasoning ?? '',
    calls: calls ?? [],
  }
}
