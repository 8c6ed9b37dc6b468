import type { ModelMessage, OutputInterface, ToolSet } from 'ai'
import { requireSdk } from '../sdk-major.js'
import { Bridge } from './bridge.js'
import { stepCallbacks } from './callbacks.js'
import type {
  AppOptions,
  ForerunOptions,
  RuntimeContext,
  SdkOptions,
  WrappedOptions,
} from './options.js'
import { toSdkTool } from './sdk-tool.js'
import { wrapSettings } from './settings.js'

/**
 * Adds Forerun tools to the options of `streamText`, with early start and progress. Wrap last: the
 * result may be reused, and be given another prompt or signal, but its other options must stay.
 */
export function withForerun<
  // eslint-disable-next-line @typescript-eslint/no-empty-object-type -- An app with no tools of its own.
  Tools extends ToolSet = {},
  Runtime extends RuntimeContext = RuntimeContext,
  Output extends OutputInterface = OutputInterface<string, string, never>,
  Prompt extends string | ModelMessage[] | undefined = undefined,
  Messages extends ModelMessage[] | undefined = undefined,
  Context = unknown,
>(
  options: AppOptions<Tools, Runtime, Output, Prompt, Messages>,
  forerun: ForerunOptions<Context>,
): NoInfer<WrappedOptions<Tools, Runtime, Output, Prompt, Messages>> {
  // The wrapping is the same for all type arguments, which only carry the app's types through.
  const [app, added]: unknown[] = [options, forerun]
  const wrapped: unknown = wrap(app as SdkOptions, added as ForerunOptions)
  return wrapped as WrappedOptions<Tools, Runtime, Output, Prompt, Messages>
}

function wrap(app: SdkOptions, forerun: ForerunOptions): SdkOptions {
  requireSdk(6, 'withForerun')
  const bridge = new Bridge(forerun, app.tools, toSdkTool)
  return { ...wrapSettings(app, bridge), ...stepCallbacks(app, bridge) }
}
