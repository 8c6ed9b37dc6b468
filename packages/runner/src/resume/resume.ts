import { ForerunError, type Decision, type UserMessage } from '@forerun/tool-context'
import type { Agent } from '../agent/agent.js'
import { readDecision } from '../approval/approval.js'
import { readUserMessages } from '../model/history.js'
import { checkSettings, type RunOptions } from '../options.js'
import type { RunResult, RunState } from '../result.js'
import { RunScope } from '../scope/run-scope.js'
import { checkState } from '../state/check-state.js'
import type { Channels } from '../stream/channels.js'
import { streamRun, type RunStream } from '../stream/run-stream.js'
import { checkCallsExist } from './decisions.js'
import { driveStored } from './take-up.js'

/** The options of a run, and the decisions on its pending calls. */
export type ResumeOptions<Context = unknown> = RunOptions<Context> & {
  /** By call id. A call without a decision goes to `approve`, or stays pending. */
  approvals?: Readonly<Record<string, Decision | undefined>> | undefined
  /** User messages to add after the paused turn's results. Text stands for one message. */
  messages?: readonly (string | UserMessage)[] | undefined
}

type ResumeArgument<Context> = undefined extends Context
  ? [options?: ResumeOptions<Context>]
  : [options: ResumeOptions<Context>]

/** Goes on from a pause, an error or a journal, in any process. `agent` is the one that the run began with. */
export function resume<Context, Output>(
  agent: Agent<Context, Output>,
  state: RunState,
  ...[options]: ResumeArgument<NoInfer<Context>>
): Promise<RunResult<Output>> {
  return resumeRun(agent as Agent, state, (options ?? {}) as ResumeOptions) as Promise<
    RunResult<Output>
  >
}

/** Like `resume`, and also gives every event as it happens. */
export function resumeStreamed<Context, Output>(
  agent: Agent<Context, Output>,
  state: RunState,
  ...[options]: ResumeArgument<NoInfer<Context>>
): RunStream<Context, Output> {
  return streamRun(options?.signal, (channels, signal) =>
    resumeRun(agent as Agent, state, { ...(options as ResumeOptions), signal }, channels),
  )
}

async function resumeRun(
  first: Agent,
  state: RunState,
  { approvals = {}, messages = [], ...options }: ResumeOptions,
  channels?: Channels,
): Promise<RunResult> {
  const saved = checkState(state)
  checkSettings(options)
  if ((options.runId ?? saved.runId) !== saved.runId) {
    const message = `The state is of run "${saved.runId}", and cannot be resumed as "${String(options.runId)}".`
    throw new ForerunError('invalid_input', message)
  }
  const decisions = new Map(
    Object.entries(approvals).map(([callId, value]) => [callId, readDecision(value, callId)]),
  )
  checkCallsExist(saved, decisions)
  const added = readUserMessages(messages, 'Each of the messages for resume')
  const run = new RunScope({ first, saved, options, decisions, ...channels })
  if (added.length > 0) run.ledger.apply({ type: 'append', messages: added, source: 'resume' })
  return driveStored(run)
}
