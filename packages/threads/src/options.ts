import { ForerunError, type Agent, type RunEvent, type RunSettings } from '@forerun/runner'
import { checkSettings } from '@forerun/runner/journal'
import type { ThreadKey, ThreadStore } from './store/store.js'

/** The options of `createThreads`, apart from `context`. Those of a run hold for every run. */
export interface ThreadsSettings<Context = unknown, Output = unknown> extends Omit<
  RunSettings<Context>,
  (typeof OWN_OPTIONS)[number]
> {
  agent: Agent<Context, Output>
  store: ThreadStore
  /** How long a process may be silent before another takes up its runs. The default is 15 s. */
  leaseMs?: number | undefined
  /** The tokens that one thread may spend in all its runs. The default is no limit. */
  maxThreadTokens?: number | ((context: Context) => number | undefined) | undefined
  /** The size of one message, as JSON. The default is 8 MiB. */
  maxMessageBytes?: number | undefined
  /** How many messages may wait for a busy agent. The default is 20. */
  maxQueuedMessages?: number | undefined
  /** Gets each event of the runs in this process, as their streams give it. No run waits for it. */
  onEvent?: ((event: RunEvent<Context>, thread: ThreadKey) => unknown) | undefined
  /** Gets the errors of failed runs, and of the database. The default is `console.error`. */
  onError?: ((error: unknown, thread?: ThreadKey) => unknown) | undefined
}

/** Makes a run's context, in whichever process takes the run up. It is never stored. */
export type ContextSource<Context> = (thread: ThreadKey) => Context | Promise<Context>

/** The options of `createThreads`. `context` is required if the agent's tools or hooks ask for one. */
export type ThreadsOptions<Context = unknown, Output = unknown> = ThreadsSettings<Context, Output> &
  (undefined extends Context
    ? { context?: ContextSource<NoInfer<Context>> | undefined }
    : { context: ContextSource<NoInfer<Context>> })

/** The options, checked and with their defaults. */
export type Settings = ReturnType<typeof readOptions>

/** Options of a run that a thread sets itself. */
const OWN_OPTIONS = ['journal', 'runId', 'signal', 'stopWhen', 'retryAfterText'] as const

/** Throws for an option that makes no sense, so that it fails at start-up and not in a run. */
export function readOptions(options: ThreadsOptions) {
  const {
    agent,
    store,
    context,
    maxThreadTokens,
    onEvent,
    onError,
    leaseMs = 15_000,
    maxMessageBytes = 8 * 2 ** 20,
    maxQueuedMessages = 20,
    ...run
  } = options
  const refuse = (message: string) => new ForerunError('invalid_definition', message)
  if (!(agent as Partial<Agent> | undefined)?.model) {
    throw refuse('createThreads needs an agent from defineAgent.')
  }
  if (typeof (store as Partial<ThreadStore> | undefined)?.write !== 'function') {
    const hint = store instanceof Promise ? ' It got a promise: await the store first.' : ''
    throw refuse(`createThreads needs a store, such as memoryStore().${hint}`)
  }
  if (context !== undefined && typeof context !== 'function') {
    throw refuse('context must be a function of the thread, since any process may have to make it.')
  }
  const own = OWN_OPTIONS.find((name) => (run as RunSettings)[name] !== undefined)
  if (own) throw refuse(`${own} cannot be set for threads, which manage their runs themselves.`)
  for (const [name, value] of Object.entries({ leaseMs, maxMessageBytes, maxQueuedMessages })) {
    if (typeof value !== 'number' || !(value >= 1) || (name === 'leaseMs' && value > 2 ** 31)) {
      throw refuse(`${name} must be a number, 1 or more, not ${String(value)}.`)
    }
  }
  if (typeof maxThreadTokens !== 'function' && !((maxThreadTokens ?? 0) >= 0)) {
    throw refuse(`maxThreadTokens must be a number, 0 or more, not ${String(maxThreadTokens)}.`)
  }
  checkSettings(run)
  const limits = { leaseMs, maxMessageBytes, maxQueuedMessages, maxThreadTokens }
  return { agent, store, context, onEvent, run, ...limits, report: reporter(onError) }
}

/** Wraps `onError` so that it cannot break a thread. */
function reporter(onError: ThreadsSettings['onError']) {
  const report = async (error: unknown, thread?: ThreadKey) => {
    if (onError) await onError(error, thread)
    else console.error('Forerun: a thread met an error:', error)
  }
  return (error: unknown, thread?: ThreadKey): void => {
    report(error, thread).catch((thrown: unknown) =>
      console.error('Forerun: onError threw:', thrown, error),
    )
  }
}
