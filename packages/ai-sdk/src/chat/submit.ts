// `useChat` posts its whole history. Only the last message, or the answers to questions, count.

import type { Decision, UserMessage } from '@forerun/runner'
import { badRequest, RequestError, withClientInput } from '@forerun/runner/http'
import type { Thread } from '@forerun/threads'
import { fromUiParts, toUiParts } from './content.js'
import { hasAnswer } from './exchanges.js'
import { fieldsOf, isSame } from './json.js'
import { answerIdOf } from './message.js'

interface Posted {
  id: string
  role: unknown
  metadata?: unknown
  parts: unknown[]
}

/** The body of a POST, as far as it counts. */
export interface Submission {
  threadId: string
  isRegeneration: boolean
  /** Whether the page has named the message, as it does for an edit or a second try. */
  isNamed: boolean
  message: Posted
  previous: Posted | undefined
}

export function readSubmission(body: unknown): Submission {
  const { id, messages, trigger, messageId } = fieldsOf(body)
  if (typeof id !== 'string' || !Array.isArray(messages)) {
    throw badRequest(`The body needs the chat's "id" and its "messages", as useChat sends them.`)
  }
  const isRegeneration = trigger === 'regenerate-message'
  const isNamed = typeof messageId === 'string' && !isRegeneration
  const at = isNamed
    ? messages.findLastIndex((each) => isPosted(each) && each.id === messageId)
    : messages.length - 1
  const [previous, message] = [messages[at - 1], messages[at]] as unknown[]
  if (!isPosted(message) || (message.role !== 'user' && message.role !== 'assistant')) {
    throw badRequest('There is no message with an id, parts and the role "user" or "assistant".')
  }
  const before = isPosted(previous) ? previous : undefined
  return { threadId: id, isRegeneration, isNamed, message, previous: before }
}

/** Does what the page asks for, and gives the ids of the answers that it is to be shown. */
export function submit(thread: Thread, submission: Submission): Promise<string[]> {
  const { message, isRegeneration } = submission
  if (message.role === 'user') return send(thread, submission)
  if (isRegeneration) throw cannot('regenerate')
  return decide(thread, message)
}

async function send(thread: Thread, submission: Submission): Promise<string[]> {
  const { message: posted, previous, isRegeneration, isNamed } = submission
  const { id } = posted
  const message: UserMessage = { role: 'user', content: fromUiParts(posted.parts) }
  const passedOver = await answersPassedOver(thread, previous)
  const isNew = await withClientInput(() => thread.send(message, { id }))
  // A Retry button regenerates, and that is fine for a message that never arrived.
  if (!isNew && isRegeneration) throw cannot('regenerate')
  if (!isNew && isNamed) {
    const { messages, details } = await thread.read()
    const stored = messages[details.findIndex((each) => each.id === id)]
    const isRetry = stored && isSame(toUiParts(stored.content), toUiParts(message.content))
    if (!isRetry) throw cannot('edit')
  }
  return [...passedOver, answerIdOf(id)]
}

/** A message denies the open questions, and the page has no other response that would tell it so. */
async function answersPassedOver(thread: Thread, previous: Posted | undefined): Promise<string[]> {
  const { status } = fieldsOf(previous?.metadata)
  if (!previous || (status !== 'waiting' && status !== 'running')) return []
  const state = await thread.read()
  // A question may still be on its way to the page, or have been answered on another.
  const hasQuestions = status === 'waiting' || state.pending.length > 0
  return hasQuestions && hasAnswer(state, previous.id) ? [previous.id] : []
}

async function decide(thread: Thread, { id, parts }: Posted): Promise<string[]> {
  const decisions = new Map(parts.flatMap(decisionIn))
  const state = await thread.read()
  if (!hasAnswer(state, id)) {
    throw badRequest('The conversation has no such answer. Load it again.')
  }
  for (const { callId, questionId } of state.pending) {
    const decision = decisions.get(questionId)
    if (decision === undefined) continue
    await withClientInput(() => thread.decide(callId, decision, { questionId }))
  }
  return [id]
}

function decisionIn(part: unknown): [questionId: string, Decision][] {
  const { state, approval } = fieldsOf(part)
  if (state !== 'approval-responded') return []
  const { id, approved, reason } = fieldsOf(approval)
  if (typeof id !== 'string' || typeof approved !== 'boolean') {
    throw badRequest('An approval needs its "id", and true or false as "approved".')
  }
  return [[id, !approved && typeof reason === 'string' && reason ? { reason } : approved]]
}

function isPosted(value: unknown): value is Posted {
  const { id, parts } = fieldsOf(value)
  return typeof id === 'string' && Array.isArray(parts)
}

function cannot(what: 'regenerate' | 'edit'): RequestError {
  const message = `A thread cannot ${what} a message, since its tools may have had effects. Load it again, and send a new one.`
  return new RequestError(`cannot_${what}`, message, 409)
}
