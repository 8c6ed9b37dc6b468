import {
  EventType,
  type AGUIEvent,
  type AssistantMessage,
  type Message,
  type ToolCall,
} from '@ag-ui/core'
import { ACTIVITY_TYPE } from '../activity.js'
import { reasoningId } from '../message-writer.js'
import { callsOf, endedIn, isOuter } from '../request.js'

/** Tells the official client to drop the activities that a snapshot lacks, and to keep an app's own. */
const OWNS_ACTIVITIES = { '@ag-ui/client': { authoritativeActivityTypes: [ACTIVITY_TYPE] } }

/**
 * What a page has. Only `MESSAGES_SNAPSHOT` takes anything back, and it has to name all that stays.
 * So this keeps a copy of what the response has streamed.
 */
export class Page {
  readonly #streamed = new Map<string, Message>()
  readonly #calls = new Map<string, ToolCall>()
  /** The ids of the user's messages and of the turns, in the page's order. */
  #order: Set<string>
  #reasoningIds: string[]
  /** The calls whose result it has. */
  #ended: Set<string>

  constructor(messages: Message[]) {
    this.#order = orderOf(messages)
    this.#reasoningIds = reasoningIdsIn(messages)
    this.#ended = endedIn(messages)
  }

  has(id: string): boolean {
    return this.#order.has(id)
  }

  hasResultOf(toolCallId: string): boolean {
    return this.#ended.has(toolCallId)
  }

  /** Notes an event that goes out. */
  note(event: AGUIEvent): void {
    const { subagentRunId } = event as { subagentRunId?: string }
    switch (event.type) {
      case EventType.REASONING_MESSAGE_CONTENT:
      case EventType.TEXT_MESSAGE_CONTENT: {
        const isText = event.type === EventType.TEXT_MESSAGE_CONTENT
        const message = this.#streamed.get(event.messageId) as { content: string } | undefined
        if (message) message.content += event.delta
        else if (!isText)
          this.#add({ id: event.messageId, role: 'reasoning', content: event.delta })
        break
      }
      case EventType.TEXT_MESSAGE_START:
        this.#turn(event.messageId, subagentRunId)
        break
      case EventType.TOOL_CALL_START: {
        const { toolCallId: id, toolCallName: name, parentMessageId = id } = event
        const call: ToolCall = { id, type: 'function', function: { name, arguments: '' } }
        this.#calls.set(id, call)
        ;(this.#turn(parentMessageId, subagentRunId).toolCalls ??= []).push(call)
        break
      }
      case EventType.TOOL_CALL_ARGS: {
        const call = this.#calls.get(event.toolCallId)
        if (call) call.function.arguments += event.delta
        break
      }
      case EventType.TOOL_CALL_RESULT: {
        const { messageId: id, toolCallId, content, metadata } = event
        this.#ended.add(toolCallId)
        this.#add({ id, role: 'tool', toolCallId, content, metadata, subagentRunId })
        break
      }
      case EventType.ACTIVITY_SNAPSHOT: {
        const { messageId: id, activityType, content } = event
        this.#add({ id, role: 'activity', activityType, content, subagentRunId })
      }
    }
  }

  /** Forgets what was streamed of a turn or a call, with all that belongs to it. */
  drop(id: string): void {
    const own = [id, reasoningId(id), `${id}-activity`]
    for (const each of this.#streamed.keys()) {
      if (own.includes(each) || each.startsWith(`${id}:`)) this.#streamed.delete(each)
    }
  }

  /** Whether a snapshot of these would leave them in their order. The client only ever appends. */
  isInOrder(messages: Message[]): boolean {
    const wanted = orderOf(messages)
    const ids = [...wanted]
    return [...this.#order].filter((id) => wanted.has(id)).every((id, at) => id === ids[at])
  }

  /** Gives the page the stored messages, what else was streamed, and the messages that are queued. */
  *show(stored: Message[], queued: Message[]): Generator<AGUIEvent> {
    const isStored = new Set(stored.map(({ id }) => id))
    const streamed = [...this.#streamed.values()].filter(({ id }) => !isStored.has(id))
    const messages = [...stored, ...structuredClone(streamed), ...queued]
    if (!this.isInOrder(messages)) yield this.#snapshot([])
    yield this.#snapshot(messages)
  }

  #snapshot(messages: Message[]): AGUIEvent {
    // A client keeps its reasoning if a snapshot has none, so that has to be emptied instead.
    const emptied = reasoningIdsIn(messages).length > 0 ? [] : this.#reasoningIds
    const all = [
      ...messages,
      ...emptied.map((id) => ({ id, role: 'reasoning', content: '' }) as const),
    ]
    this.#order = orderOf(all)
    this.#reasoningIds = reasoningIdsIn(all)
    this.#ended = endedIn(all)
    return { type: EventType.MESSAGES_SNAPSHOT, messages: all, metadata: OWNS_ACTIVITIES }
  }

  #turn(id: string, subagentRunId: string | undefined): AssistantMessage {
    if (!this.#streamed.has(id)) this.#add({ id, role: 'assistant', content: '', subagentRunId })
    return this.#streamed.get(id) as AssistantMessage
  }

  #add(message: Message): void {
    this.#streamed.set(message.id, message)
    if (message.role === 'reasoning' && !this.#reasoningIds.includes(message.id))
      this.#reasoningIds.push(message.id)
    for (const id of orderOf([message])) this.#order.add(id)
  }
}

/**
 * Whether a client has just these stored messages, so that it needs no snapshot and keeps the
 * progress that it was shown. Of inner agents' calls, only those in `asked` may lack a result.
 */
export function isCurrent(messages: Message[], stored: Message[], asked: string[]): boolean {
  const ended = endedIn(messages)
  const innerCalls = callsOf(messages.filter((message) => !isOuter(message)))
  if (innerCalls.some(({ id }) => !ended.has(id) && !asked.includes(id))) return false
  return outline(messages) === outline(stored)
}

function outline(messages: Message[]): string {
  const outer = messages.filter(isOuter)
  const said = outer.flatMap((message): unknown[] => {
    const { id, content = '' } = message
    if (message.role === 'user') return [[id, typeof content === 'string' && content]]
    if (message.role !== 'assistant') return []
    return [[id, content, message.toolCalls?.map((call) => [call.id, argumentsOf(call)])]]
  })
  const results = outer.flatMap(({ id, role }) => (role === 'tool' ? id : []))
  return JSON.stringify([said, results.sort()])
}

/** A page has them as the model wrote them, and a thread has them parsed. */
function argumentsOf(call: ToolCall): unknown {
  try {
    return JSON.parse(call.function.arguments || '{}')
  } catch {
    return null
  }
}

function orderOf(messages: Message[]): Set<string> {
  const said = messages.filter(({ role }) => role === 'user' || role === 'assistant')
  return new Set(said.filter(isOuter).map(({ id }) => id))
}

function reasoningIdsIn(messages: Message[]): string[] {
  return messages.filter(({ role }) => role === 'reasoning').map(({ id }) => id)
}
