export type { AppOptions, ForerunOptions, WrappedOptions } from './bridge/options.js'
export {
  isToolProgress,
  type ProgressPart,
  type ProgressWriter,
  type ToolProgress,
} from './bridge/progress.js'
export type { UIMessageOf } from './bridge/ui-message.js'
export { withForerun } from './bridge/with-forerun.js'
export { fromAiSdk, type AiSdkSettings } from './model/from-ai-sdk.js'
