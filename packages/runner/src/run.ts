import type { Message } from '@forerun/tool-context'
import type { Agent } from './agent/agent.js'
import { drive } from './drive.js'
import { readInput } from './prepare/trimmed-history.js'
import { checkSettings, type OptionsArgument, type RunOptions } from './options.js'
import type { RunResult } from './result.js'
import { RunScope } from './scope/run-scope.js'
import { newState } from './state/new-state.js'
import type { Channels } from './stream/channels.js'
import { streamRun, type RunStream } from './stream/run-stream.js'

/** One user message as text, or a whole history. */
export type RunInput = string | readonly Message[]

/** Runs an agent until it answers, pauses or fails. A failure is a `ForerunError` with `messages` and `state`. */
export function run<Context, Output>(
  agent: Agent<Context, Output>,
  input: RunInput,
  ...[options]: OptionsArgument<NoInfer<Context>>
): Promise<RunResult<Output>> {
  return startRun(agent as Agent, input, (options ?? {}) as RunOptions) as Promise<
    RunResult<Output>
  >
}

/** Like `run`, and also gives every event as it happens. */
export function runStreamed<Context, Output>(
  agent: Agent<Context, Output>,
  input: RunInput,
  ...[options]: OptionsArgument<NoInfer<Context>>
): RunStream<Context, Output> {
  return streamRun(options?.signal, (channels, signal) =>
    startRun(agent as Agent, input, { ...(options as RunOptions), signal }, channels),
  )
}

async function startRun(
  first: Agent,
  input: RunInput,
  options: RunOptions,
  channels?: Channels,
): Promise<RunResult> {
  const messages: Message[] =
    typeof input === 'string' ? [{ role: 'user', content: input }] : readInput(input)
  checkSettings(options)
  const saved = newState(first.name, messages, options.runId)
  return drive(new RunScope({ first, saved, options, ...channels }))
}
