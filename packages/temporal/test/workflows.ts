import {
  ApplicationFailure,
  CancellationScope,
  condition,
  continueAsNew,
  defineSignal,
  defineUpdate,
  setHandler,
  sleep,
} from '@temporalio/workflow'
import { durableRun } from '../src/workflow/index.js'

export function one(name, input, options) {
  return durableRun(name, input, options)
}

export function several(name, runs) {
  return Promise.all(runs.map(({ input, ...options }) => durableRun(name, input, options)))
}

export async function chat(name, questions) {
  let history = []
  const answers = []
  for (const content of questions) {
    const input = [...history, { role: 'user', content }]
    const { messages, output } = await durableRun(name, input, { includeMessages: true })
    history = messages
    answers.push(output)
  }
  return { answers, messages: history.length }
}

export async function withDeadline(name, input, deadline) {
  const asked = []
  const approve = async ({ callId }) => {
    asked.push(callId)
    await sleep(deadline)
    return { reason: 'Nobody answered.' }
  }
  return { ...(await durableRun(name, input, { approve })), asked }
}

/** Answers each time that it is asked with the next of these decisions, or with the last. */
export function deciding(name, decisions) {
  const approve = () => (decisions.length > 1 ? decisions.shift() : decisions[0])
  return durableRun(name, 'Go', { approve })
}

/** Starts all its runs in one workflow task. */
export async function crowd(name, count, part, length = 1) {
  const runs = Array.from({ length: count }, () => durableRun(name, part.repeat(length)))
  return (await Promise.all(runs)).map(({ output }) => output)
}

/** Each run holds one of the workflow's updates in flight for as long as it lasts. */
export async function answering(name) {
  setHandler(defineUpdate('ask'), async (input) => (await durableRun(name, input)).output)
  await condition(() => false)
}

export function shielded(name, input) {
  return CancellationScope.nonCancellable(() => durableRun(name, input))
}

/** Stays open after its run, so that what comes late is answered by the workflow itself. */
export async function lingering(name, input, options) {
  let released = false
  setHandler(defineSignal('release'), () => void (released = true))
  const result = await durableRun(name, input, options)
  await condition(() => released)
  return result
}

export async function compared(name, part, count) {
  return (await durableRun(name, 'Go')).output === part.repeat(count)
}

export async function endless(name, [content, ...rest], history) {
  const input = [...history, { role: 'user', content }]
  const { messages } = await durableRun(name, input, { includeMessages: true })
  return rest.length > 0 ? continueAsNew(name, rest, messages) : messages.map((m) => m.content)
}

/**
 * The histories in `fixtures` are of this workflow, so it must stay as it is. A replay compares
 * commands and not their contents, so a wrong result has to change the last command.
 */
export async function recorded(expected) {
  const approve = () => sleep('1 day').then(() => false)
  const { output } = await durableRun('agent', 'Go', { approve, data: 'ada' })
  if (output !== expected) throw ApplicationFailure.nonRetryable(`The output is ${output}.`)
  await durableRun('agent', 'Hang')
}
