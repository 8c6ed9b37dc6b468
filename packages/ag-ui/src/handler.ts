import type { Agent } from '@forerun/runner'
import { agentHandler } from './agent/handler.js'
import type { AgUiOptions } from './agent/options.js'
import { threadsHandler } from './threads/handler.js'
import type { AgUiThreadsOptions, ServedThreads } from './threads/options.js'

type OptionsArgument<Context> = undefined extends Context
  ? [options?: AgUiOptions<Context>]
  : [options: AgUiOptions<Context>]

/** Serves threads over the AG-UI protocol. Give the handler every POST and DELETE of its route. */
export function agUiHandler(
  threads: ServedThreads,
  options: AgUiThreadsOptions,
): (request: Request) => Promise<Response>
/** Serves an agent whose history the client keeps. Make one handler, and give it every request. */
export function agUiHandler<Context, Output>(
  agent: Agent<Context, Output>,
  ...options: OptionsArgument<NoInfer<Context>>
): (request: Request) => Promise<Response>
export function agUiHandler(
  source: object,
  options: object = {},
): (request: Request) => Promise<Response> {
  return 'open' in source
    ? threadsHandler(source as ServedThreads, options as AgUiThreadsOptions)
    : agentHandler(source as Agent, options)
}
