import {
  ForerunError,
  type Message,
  type ToolCall,
  type ToolMessage,
  type UserMessage,
} from '@forerun/tool-context'
import { getOwn, isContentParts, isPlainObject } from '@forerun/tool-context/internal'

/**
 * Checks a history, and gives it with each message's results in call order.
 * `subject` and `code` say whose it is, for the error.
 */
export function readHistory(
  messages: unknown,
  subject: string,
  code: 'invalid_input' | 'invalid_state' = 'invalid_input',
): Message[] {
  const refuse = (problem: string) => new ForerunError(code, `${subject} is not valid: ${problem}.`)
  if (!Array.isArray(messages) || messages.length === 0) {
    throw refuse('it needs to be an array of one or more messages')
  }
  const history: Message[] = []
  /** Where the result of each unanswered call belongs. */
  const open = new Map<string, number>()
  const checkAnswered = () => {
    for (const callId of open.keys()) throw refuse(`call "${callId}" has no result right after it`)
  }
  for (const [index, message] of (messages as Message[]).entries()) {
    const flaw = flawOf(message)
    if (flaw) throw refuse(`messages[${index}] ${flaw}`)
    if (message.role === 'tool') {
      const place = open.get(message.callId)
      if (place === undefined) {
        throw refuse(`messages[${index}] answers "${message.callId}", which is no open call`)
      }
      open.delete(message.callId)
      history[place] = message
      continue
    }
    checkAnswered()
    history.push(message)
    for (const { callId } of (message.role === 'assistant' && message.toolCalls) || []) {
      if (open.has(callId)) throw refuse(`messages[${index}] has two calls with the id "${callId}"`)
      open.set(callId, history.length + open.size)
    }
  }
  checkAnswered()
  return history
}

/** Checks messages that a user adds to a run, and gives them whole. Text stands for one message. */
export function readUserMessages(messages: unknown, subject: string): UserMessage[] {
  const list: unknown[] = Array.isArray(messages) ? messages : [messages]
  return list.map((given) => {
    const message = typeof given === 'string' ? { role: 'user', content: given } : given
    const flaw = getOwn(message, 'role') === 'user' ? flawOf(message) : 'needs the role "user"'
    if (flaw) throw new ForerunError('invalid_input', `${subject} ${flaw}.`)
    // Input checks pass over the runner's own messages, so a user's must not claim to be one.
    const { fromRunner, ...own } = message as UserMessage
    return own
  })
}

/** Whether the user wrote this message. The runner's own notes have the same role. */
export function isUsers(message: Message): boolean {
  return message.role === 'user' && !message.fromRunner
}

/** Whether the model wrote the message at `at`. The runner writes the turn that carries late results. */
export function isModels(message: Message, at: number, messages: readonly Message[]): boolean {
  const next = messages[at + 1]
  return message.role === 'assistant' && !(next?.role === 'tool' && next.resultOf !== undefined)
}

/** The result that tells the model why a call gave nothing. */
export function errorResult(
  call: Pick<ToolCall, 'callId' | 'toolName'>,
  content: string,
): ToolMessage {
  return { role: 'tool', callId: call.callId, toolName: call.toolName, content, isError: true }
}

/** What is wrong with one message, if anything is. */
export function flawOf(message: unknown): string | undefined {
  if (!isPlainObject(message)) return 'is not an object'
  const { role, content, toolCalls = [] } = message
  if (role === 'assistant') {
    if (typeof content !== 'string') return 'needs text as its content'
    const whole = Array.isArray(toolCalls) && toolCalls.every(isToolCall)
    return whole ? undefined : 'needs a callId, a toolName and an args object in each tool call'
  }
  if (role !== 'user' && role !== 'tool') {
    return `has the role "${String(role)}", not user, assistant or tool (a system prompt goes in the agent's instructions)`
  }
  if (role === 'tool' && !namesCall(message)) return 'needs a callId and a toolName'
  if (typeof content === 'string' || isContentParts(content)) return undefined
  return `needs content that is text, or parts like { type: 'text', text }, { type: 'image', url } and { type: 'file', data, mediaType }`
}

function namesCall({ callId, toolName }: Record<string, unknown>): boolean {
  return typeof callId === 'string' && typeof toolName === 'string'
}

function isToolCall(call: unknown): boolean {
  return isPlainObject(call) && namesCall(call) && isPlainObject(call.args)
}
