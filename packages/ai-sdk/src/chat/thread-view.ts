import type { Message } from '@forerun/runner'
import type {
  LiveCall,
  MessageDetails,
  Question,
  ReplySoFar,
  RunEnding,
  ThreadEvent,
  ThreadSnapshot,
  ThreadStatus,
} from '@forerun/threads'
import { callKey, exchangesOf, type Entry, type Exchange } from './exchanges.js'
import { answerIdOf } from './message.js'

type CallEvent = Extract<ThreadEvent, { toolName: string }>

/** A thread as it is now: a snapshot, with the events since then applied. */
export class ThreadView {
  status: ThreadStatus = 'idle'
  lastRun: RunEnding | undefined
  pending: Question[] = []
  reply: ReplySoFar | undefined
  /** What the model has added to its reply most recently. */
  writing: 'reasoning' | 'text' | 'call' = 'reasoning'
  /** By `callKey`. */
  readonly calls = new Map<string, LiveCall>()
  readonly #entries = new Map<string, Entry>()
  #exchanges: Exchange[] | undefined

  get exchanges(): Exchange[] {
    return (this.#exchanges ??= exchangesOf(this.#entries.values()))
  }

  /** The user's messages that the agent has yet to get. */
  get queued(): Entry[] {
    return [...this.#entries.values()].filter(({ queued }) => queued)
  }

  /** The ids of the answer under way, and of those to the queued messages. */
  get openAnswerIds(): string[] {
    if (this.status === 'idle') return []
    const last = this.exchanges.slice(-1).map(({ answerId }) => answerId)
    return [...last, ...this.queued.map(({ id }) => answerIdOf(id))]
  }

  apply(event: ThreadEvent): void {
    switch (event.type) {
      case 'snapshot':
        return this.#begin(event)
      case 'status':
        this.status = event.status
        this.lastRun = event.lastRun
        if (event.status !== 'running') this.#forgetLive()
        return
      case 'pending':
        this.pending = event.pending
        return
      case 'message':
        return this.#store(event.message, event)
      case 'message-removed':
        this.#entries.delete(event.id)
        this.#exchanges = undefined
        return
      case 'reply-discard':
        if (this.reply?.messageId === event.messageId) this.reply = undefined
        for (const [key, { messageId }] of this.calls) {
          if (messageId === event.messageId) this.calls.delete(key)
        }
        return
      case 'reasoning-delta':
        this.#replyFor(event.messageId, 'reasoning').reasoning += event.delta
        return
      case 'text-delta': {
        const { messageId, parentCallId: callId, delta } = event
        const served = callId && this.calls.get(callKey(messageId, callId))
        if (served) served.text = (served.text ?? '') + delta
        else if (callId === undefined) this.#replyFor(messageId, 'text').text += delta
        return
      }
      case 'tool-call-delta': {
        const { calls } = this.#replyFor(event.messageId, 'call')
        const call = calls.findLast(({ callId }) => callId === event.callId)
        if (call) call.argsText += event.delta
        return
      }
      default:
        return this.#applyToCall(event)
    }
  }

  #begin({ status, lastRun, pending, reply, calls, messages, details }: ThreadSnapshot): void {
    this.#forgetLive()
    this.#entries.clear()
    this.#exchanges = undefined
    Object.assign(this, { status, lastRun, pending, reply })
    messages.forEach((message, at) => this.#store(message, details[at] as MessageDetails))
    for (const call of calls) this.calls.set(callKey(call.messageId, call.callId), call)
    if (reply) this.writing = reply.calls[0] ? 'call' : reply.text ? 'text' : 'reasoning'
  }

  #store(message: Message, details: MessageDetails): void {
    // Its place is after all that was stored while it waited.
    if (this.#entries.get(details.id)?.queued) this.#entries.delete(details.id)
    this.#entries.set(details.id, { ...details, message })
    this.#exchanges = undefined
    if (this.reply?.messageId === details.id) this.reply = undefined
  }

  #forgetLive(): void {
    this.reply = undefined
    this.calls.clear()
  }

  #replyFor(messageId: string, writing: ThreadView['writing']): ReplySoFar {
    this.writing = writing
    if (this.reply?.messageId !== messageId) {
      this.reply = { messageId, text: '', reasoning: '', calls: [] }
    }
    return this.reply
  }

  #applyToCall(event: CallEvent): void {
    const { messageId, callId, toolName, parentCallId } = event
    const key = callKey(messageId, callId)
    const ref = { messageId, callId, toolName, parentCallId }
    const call: LiveCall = this.calls.get(key) ?? ref
    this.calls.set(key, call)
    if (event.type === 'tool-progress') call.progress = event.data
    else if (event.type === 'tool-end') call.end = event
    else if (event.type === 'tool-call-start') {
      if (!parentCallId) this.#replyFor(messageId, 'call').calls.push({ ...ref, argsText: '' })
      // An inner agent may use an id again, once the call that had it has ended.
      else this.calls.set(key, { ...(call.end ? ref : call), args: event.args })
    } else if (event.type !== 'tool-background') {
      // Nothing of an earlier attempt holds: neither its progress, nor what its inner agent did.
      this.calls.set(key, { ...ref, args: call.args })
      for (const other of this.calls.keys())
        if (other.startsWith(`${key}/`)) this.calls.delete(other)
    }
  }
}
