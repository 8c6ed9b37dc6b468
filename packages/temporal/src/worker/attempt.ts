import {
  combineHooks,
  ForerunError,
  resumeStreamed,
  runStreamed,
  stateFromJournal,
  type Agent,
  type JournalEntry,
  type RunEvent,
  type RunHooks,
  type RunInput,
  type RunResult,
} from '@forerun/runner'
import { messageOf } from '@forerun/tool-context'
import { log } from '@temporalio/activity'
import type { Assignment, Report } from '../protocol.js'
import { Heartbeats } from './heartbeats.js'
import { Link } from './link.js'
import type { DurableRunInfo, ForerunActivitiesOptions } from './options.js'
import { Steering } from './steering.js'

type Settings = Omit<ForerunActivitiesOptions, 'agents'>

/** Takes a run from where its journal ends to its next pause or its end. */
export async function runAttempt(
  agent: Agent,
  assignment: Assignment,
  settings: Settings,
): Promise<Report> {
  const link = new Link(assignment)
  const steering = new Steering(link)
  const heartbeats = new Heartbeats(assignment)
  const { delivery } = link
  try {
    const outcome = await takeUp(agent, assignment, settings, { link, steering, heartbeats })
    return { text: await link.sendAllButLast(outcome), offered: steering.offered, delivery }
  } catch (error) {
    if (!link.isRevoked) throw error
    return { offered: steering.offered, delivery }
  } finally {
    heartbeats.stop()
    link.close()
  }
}

interface Parts {
  link: Link
  steering: Steering
  heartbeats: Heartbeats
}

async function takeUp(
  agent: Agent,
  assignment: Assignment,
  { context: makeContext, onEvent, ...settings }: Settings,
  { link, steering, heartbeats }: Parts,
): Promise<string> {
  const { runId } = assignment
  const { signal } = link
  const [handover, entries] = await link.readHandover(assignment)
  const { input, data, maxTurns = settings.maxTurns, approvals, news } = handover
  const info: DurableRunInfo = { agent: assignment.agent, runId, workflowId: link.workflowId, data }
  const [context] = await Promise.all([contextFor(info, makeContext), steering.fetch(news)])

  let advanced = false
  // The answer to each record names the messages that wait, so none is late for the next request.
  const journal = async (entry: JournalEntry) =>
    steering.fetch(await link.record(entry, { delivered: steering.deliveredBy(entry), advanced }))
  const firstReply = assignment.afterBreak ? watchForReply(settings.hooks) : undefined
  const hooks = firstReply?.hooks ?? settings.hooks
  const options = { ...settings, hooks, maxTurns, context, signal, journal }
  const stream =
    entries.length === 0
      ? runStreamed(agent, input as RunInput, { ...options, runId })
      : resumeStreamed(agent, stateFromJournal(entries), {
          ...options,
          approvals: Object.fromEntries(approvals),
        })
  void steering.follow(stream)

  // The runner goes on to a fallback model only if nobody has read the text that broke off.
  if (firstReply) await Promise.race([firstReply.ended, stream.result.catch(() => undefined)])
  for await (const event of stream) {
    if (event.type === 'model-end' || (event.type === 'tool-end' && event.status !== 'aborted')) {
      advanced = true
    }
    if (event.type === 'tool-progress') heartbeats.add(event)
    if (onEvent) void tell(event, () => onEvent(event, info))
  }
  return outcomeOf(await stream.result, handover.includeMessages)
}

/** Adds a hook that tells when the run's own model has first finished a reply. */
function watchForReply(others: RunHooks = {}): { hooks: RunHooks; ended: Promise<void> } {
  const watcher: RunHooks = {}
  const ended = new Promise<void>((resolve) => {
    watcher.onModelEnd = ({ parentCallId }) => {
      if (parentCallId === undefined) resolve()
    }
  })
  return { hooks: combineHooks(others, watcher), ended }
}

async function contextFor(info: DurableRunInfo, make: Settings['context']): Promise<unknown> {
  try {
    return await make?.(info)
  } catch (cause) {
    throw new ForerunError('callback_failed', `context threw: ${messageOf(cause)}`, { cause })
  }
}

async function tell(event: RunEvent, listener: () => unknown): Promise<void> {
  try {
    await listener()
  } catch (error) {
    log.error(`onEvent threw at a ${event.type} event.`, { error })
  }
}

/** Leaves out what the journal has already, unless the workflow asked for it. */
function outcomeOf(result: RunResult, includeMessages: boolean | undefined): string {
  const { status, pending, output, refusal, usage, usageByModel, lastAgent } = result
  const messages = includeMessages ? result.messages : undefined
  const ended = { status, output, refusal, usage, usageByModel, lastAgent, messages }
  try {
    return JSON.stringify(status === 'paused' ? { status, pending } : ended)
  } catch (cause) {
    const what = status === 'paused' ? 'The arguments of a pending call' : 'The output'
    const message = `${what} must be JSON to reach the workflow: ${messageOf(cause)}`
    throw new ForerunError('invalid_output', message, { cause })
  }
}
