// A run checks only the user's last messages, and takes the rest for checked. But a client keeps
// what was refused, and may have lost the mark on it. So a message that has passed carries a sealed
// proof, and an earlier message without one is checked again.

import type { AGUIEvent, UserMessage } from '@ag-ui/core'
import { defineAgent, run, type Agent, type Model, type RunOptions } from '@forerun/runner'
import { userMessagesIn } from '../request.js'
import type { ClientThread } from './client-thread.js'
import { readUserMessages } from './history.js'
import { digest, type Sealer } from './seal.js'

/** One check is enough unless it refuses. Messages that so many have not cleared stay out of this run. */
const MAX_CHECKS = 64

/** Stands in for the model, so that the runner applies the checks as it does in any run. */
const NO_MODEL: Model = {
  // eslint-disable-next-line @typescript-eslint/require-await -- A model's stream has to be async.
  async *stream() {
    yield { type: 'text-delta', delta: 'Passed.' }
    yield { type: 'finish', reason: 'stop' }
  },
}

/** Checks the earlier messages that have no proof, marks them, and gives those to leave out. */
export async function* checkEarlierInput(
  { name, guardrails }: Agent,
  thread: ClientThread,
  { context, signal }: RunOptions,
): AsyncGenerator<AGUIEvent, Set<UserMessage>> {
  if (!guardrails?.input?.length) return new Set()
  const checker = defineAgent({ name, model: NO_MODEL, guardrails: { input: guardrails.input } })
  const unproven = await withoutProof(userMessagesIn(thread.messages), thread.sealer)
  const leftOut = new Set(unproven)
  const groups = unproven.length > 0 ? [unproven] : []
  for (const [count, group] of groups.entries()) {
    if (count === MAX_CHECKS) break
    const messages = await readUserMessages(group, thread.sealer)
    const { status } = await run(checker, messages, { context, signal })
    if (status !== 'refused') {
      for (const message of group) leftOut.delete(message)
      yield* markPassed(group, thread)
    } else if (group.length > 1) {
      const half = Math.ceil(group.length / 2)
      groups.push(group.slice(0, half), group.slice(half))
    } else yield* group.map(({ id }) => thread.leaveOut(id))
  }
  return leftOut
}

/** Puts the proof on messages that have passed the input checks. */
export async function* markPassed(
  messages: UserMessage[],
  thread: ClientThread,
): AsyncGenerator<AGUIEvent> {
  for (const message of messages)
    yield* thread.addToSeal(message, { passed: await proofOf(message) })
}

/** The last message that was not refused is left to the run. */
async function withoutProof(messages: UserMessage[], sealer: Sealer): Promise<UserMessage[]> {
  const kept: { message: UserMessage; passed: string | undefined }[] = []
  for (const message of messages) {
    const { refused, passed } = await sealer.open(message)
    if (!refused) kept.push({ message, passed })
  }
  const unproven: UserMessage[] = []
  for (const { message, passed } of kept.slice(0, -1)) {
    if (!passed || passed !== (await proofOf(message))) unproven.push(message)
  }
  return unproven
}

/** It holds only for this content, since a page may let its user edit a message. */
function proofOf({ content }: UserMessage): Promise<string> {
  return digest(JSON.stringify(content))
}
