// With output checks, a reply's text is kept from readers and hooks until it has passed. A refused
// answer ends the run. Any other text that is refused is only withheld.

import type { HookEvent, HookEvents } from '@forerun/hooks'
import { now, type AssistantMessage, type Json, type Message } from '@forerun/tool-context'
import { copy } from '@forerun/tool-context/internal'
import type { Agent } from '../agent/agent.js'
import { readAnswer } from '../answer/read-answer.js'
import type { RunScope } from '../scope/run-scope.js'
import { openTurnOf } from '../state/lookups.js'
import type { SavedRun } from '../state/saved-run.js'
import { LiveText } from '../stream/live-text.js'
import type { Refusal } from './guardrails.js'
import { runChecks, type BoundCheck } from './run-checks.js'

type EndDetails = Omit<HookEvents['onModelEnd'], keyof HookEvent | 'message'>

/** Whether the text of a reply has to pass checks before any reader or hook gets it. */
export function holdsTextBack(run: RunScope): boolean {
  return checkingAgents(run).some(waitsForChecks) || outerCheckingAgents(run).length > 0
}

/** Checks the open turn's text, and then gives readers and `onModelEnd` as much of it as passed. */
export async function checkAndShowReply(run: RunScope, details: EndDetails): Promise<void> {
  if (!run.parent && checkingAgents(run).length === 0 && !run.listens('onModelEnd')) return
  const { message } = openTurnOf(run.saved)
  const time = now()
  const notify = (shown: AssistantMessage) =>
    run.notify('onModelEnd', () => ({ ...copy({ message: shown, ...details }), time }))
  if (!holdsTextBack(run)) {
    await Promise.all([notify(message), checkReply(run)])
    return
  }
  let shown = withoutText(message)
  try {
    await checkReply(run)
    if (run.saved.refusal) return
    shown = await forReaders(run, openTurnOf(run.saved).message)
    const live = run.events && new LiveText(run)
    if (shown.reasoning) live?.send('reasoning-delta', shown.reasoning)
    if (shown.content) live?.send('text-delta', shown.content)
  } finally {
    await notify(shown)
  }
}

/** Runs the output checks on the open turn, unless it has passed, and puts the verdict in the state. */
export async function checkReply(run: RunScope): Promise<void> {
  const agents = checkingAgents(run)
  const { at, message, reason, checked } = openTurnOf(run.saved)
  // Prose beside an inner agent's calls is in the history of its later events, which outer readers get.
  const forProse = message.toolCalls ? [...agents, ...outerCheckingAgents(run)] : agents
  if (checked || forProse.length === 0) return
  const mayBeAnswer = !message.toolCalls && reason !== 'refusal' && reason !== 'filtered'
  const answer = mayBeAnswer ? await readAnswer(run) : undefined
  const isAnswer = answer !== undefined && !answer.error
  const [refusal, refused] = await Promise.all([
    isAnswer ? checkAnswer(run, agents, message.content, answer.output) : undefined,
    checkProse(run, forProse, isAnswer ? { ...message, content: '' } : message),
  ])
  if (refusal) run.ledger.apply({ type: 'refuse', refusal, at: [at] })
  else if (!refused.text && !refused.reasoning) run.ledger.apply({ type: 'output-passed' })
  else run.ledger.apply({ type: 'output-passed', message: without(message, refused) })
}

/** The history for an error, with the turn that broke off, and without text that has not passed. */
export function withoutUncheckedText(run: RunScope): Message[] {
  const { record, saved, brokenTurn } = run
  const messages = [...record.messages, ...brokenTurn]
  if (!checkingAgents(run).length) return messages
  const openAt = saved.openTurn?.checked ? undefined : saved.openTurn?.at
  const at = brokenTurn.length > 0 ? record.messages.length : (openAt ?? -1)
  const unchecked = messages[at]
  if (unchecked?.role !== 'assistant') return messages
  const rest = unchecked.toolCalls ? [withoutText(unchecked)] : []
  return messages.toSpliced(at, 1, ...rest)
}

/** Whether the open turn has text that the checks of these agents have yet to see. */
export function hasUncheckedText({ openTurn }: SavedRun, agents: readonly Agent[]): boolean {
  return !openTurn?.checked && agents.some(({ guardrails }) => guardrails?.output?.length)
}

/** Whether these agents' checks can never pass reasoning, since they are written for an object. */
export function hidesReasoning(agents: readonly Agent[]): boolean {
  return agents.some(
    (agent) => agent.output && agent.guardrails?.output?.length && waitsForChecks(agent),
  )
}

/** A message with nothing but its calls. */
export function withoutText(message: AssistantMessage): AssistantMessage {
  return without(message, { text: true, reasoning: true })
}

/** The first agent's checks hold after a handoff too. */
function checkingAgents({ first, agent }: RunScope): Agent[] {
  const agents = first === agent ? [first] : [first, agent]
  return agents.filter(({ guardrails }) => guardrails?.output?.length)
}

/** An inner agent's text goes to the readers of the runs around it, so their checks hold for it. */
function outerCheckingAgents(run: RunScope): Agent[] {
  return run.ancestors.flatMap((outer) => checkingAgents(outer.run)).filter(waitsForChecks)
}

function waitsForChecks({ guardrails }: Agent): boolean {
  return !guardrails?.streamUnchecked
}

/**
 * A message without what only its own model may see again: an inner agent's answer that the outer
 * checks refuse, and reasoning, which a check that is written for an object cannot judge.
 */
async function forReaders(run: RunScope, message: AssistantMessage) {
  const outer = outerCheckingAgents(run)
  // `checkReply` has already given the outer checks any prose beside calls.
  const { text, reasoning } = await checkProse(run, message.toolCalls ? [] : outer, message)
  const wantsObject = [...checkingAgents(run), ...outer].some((agent) => agent.output)
  return without(message, { text, reasoning: reasoning || wantsObject })
}

/** The checks of an agent without `output` are written for text, and get text from any agent. */
function checkAnswer(run: RunScope, agents: Agent[], text: string, output: unknown) {
  return judge(run, agents, (agent) => ({ output: agent.output ? output : text, isAnswer: true }))
}

/** Says which parts of a message that is no answer must be withheld. */
async function checkProse(
  run: RunScope,
  agents: Agent[],
  { content, reasoning }: AssistantMessage,
) {
  const forText = agents.filter((agent) => !agent.output)
  const isRefused = async (text = '') =>
    text.trim() !== '' &&
    Boolean(await judge(run, forText, () => ({ output: text, isAnswer: false })))
  // A check that is written for an object cannot vouch for prose.
  const cannotPass = content.trim() !== '' && forText.length < agents.length
  const [text, thoughts] = await Promise.all([
    cannotPass || isRefused(content),
    isRefused(reasoning),
  ])
  return { text, reasoning: thoughts }
}

function judge(
  run: RunScope,
  agents: Agent[],
  subjectFor: (agent: Agent) => { output: unknown; isAnswer: boolean },
): Promise<Refusal | undefined> {
  const checks = new Map<unknown, BoundCheck>()
  for (const agent of agents) {
    const subject = subjectFor(agent) as { output: never; isAnswer: boolean }
    for (const check of agent.guardrails?.output ?? []) {
      checks.set(check, (info) => check({ ...info, ...subject }))
    }
  }
  return runChecks(run, 'An output guardrail', [...checks.values()])
}

/** A message without its text or its reasoning, and without provider data that holds either. */
export function without(
  message: AssistantMessage,
  withheld: { text: boolean; reasoning: boolean },
): AssistantMessage {
  const { content, reasoning = '', providerData, ...rest } = message
  const hidden = [withheld.text ? content : '', withheld.reasoning ? reasoning : ''].filter(Boolean)
  const keepsData = providerData !== undefined && !hidden.some((text) => quotes(providerData, text))
  return {
    ...rest,
    content: withheld.text ? '' : content,
    ...(reasoning && !withheld.reasoning && { reasoning }),
    ...(keepsData && { providerData }),
  }
}

/** Whether `data` holds the text, or a piece of it that is longer than a key or a type. */
function quotes(data: Json, text: string): boolean {
  if (typeof data === 'string')
    return data.includes(text) || (data.length > 11 && text.includes(data))
  return typeof data === 'object' && Object.values(data ?? {}).some((item) => quotes(item, text))
}
