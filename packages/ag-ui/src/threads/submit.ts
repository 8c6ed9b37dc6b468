import type { ResumeEntry, RunAgentInput, UserMessage } from '@ag-ui/core'
import type { Decision } from '@forerun/runner'
import { RequestError, withClientInput } from '@forerun/runner/http'
import type { Question, Thread, ThreadState } from '@forerun/threads'
import { badAnswer, readDecision } from '../answers.js'
import { checkContent, readContent } from '../content.js'
import { lastUserMessages } from '../request.js'

/** Each message is a write to the store. */
const MAX_NEW_MESSAGES = 100

/** What a request has given its thread. */
export interface Submitted {
  before: ThreadState
  /** The ids of its new messages. */
  sent: string[]
}

/**
 * Gives a thread a request's answers, and then its new messages. Nothing else of the client's
 * history counts. A request with neither only rejoins, and gives nothing.
 */
export async function submit(
  thread: Thread,
  { messages, resume = [] }: RunAgentInput,
  mayEdit: (toolName: string) => boolean,
): Promise<Submitted | undefined> {
  // Also to rejoin, so that threads which cannot be read are told by the response's status.
  const before = await thread.read()
  const trailing = lastUserMessages(messages)
  if (trailing.length === 0 && resume.length === 0) return undefined
  const known = new Set(before.details.map(({ id }) => id))
  const said = trailing.filter(({ id }) => !known.has(id))
  if (said.length > MAX_NEW_MESSAGES) {
    const message = `The request has more than ${MAX_NEW_MESSAGES} new messages.`
    throw new RequestError('too_large', message, 413)
  }
  const last = said.at(-1)
  if (last) checkContent(last.content)

  // A new message denies what is left, and the model then gets the denials and the message together.
  const answers = last ? resume.filter(({ status }) => status !== 'cancelled') : resume
  for (const [question, decision] of readAnswers(answers, before.pending, mayEdit)) {
    await decide(thread, question, decision)
  }
  for (const message of said) {
    await send(thread, message).catch((error: unknown) => {
      // The client keeps a message that it was refused, so to refuse it again would end the thread.
      if (message === last || !(error instanceof RequestError)) throw error
    })
  }
  return { before, sent: said.map(({ id }) => id) }
}

/** An answer to a question that is no longer open, as after a double click, is left out. */
function readAnswers(
  answers: ResumeEntry[],
  pending: Question[],
  mayEdit: (toolName: string) => boolean,
): [Question, Decision][] {
  const byId = new Map(answers.map((answer) => [answer.interruptId, answer]))
  return pending.flatMap((question): [Question, Decision][] => {
    const answer = byId.get(question.questionId)
    return answer ? [[question, readDecision(answer, mayEdit(question.toolName))]] : []
  })
}

async function decide(thread: Thread, { callId, questionId }: Question, decision: Decision) {
  try {
    await withClientInput(() => thread.decide(callId, decision, { questionId }))
  } catch (error) {
    throw error instanceof RequestError ? badAnswer(error.message) : error
  }
}

async function send(thread: Thread, { id, content }: UserMessage): Promise<void> {
  checkContent(content)
  await withClientInput(() => thread.send({ role: 'user', content: readContent(content) }, { id }))
}
