export { combineHooks, dispatchHook, type HookErrorHandler } from './dispatch.js'
export type {
  AgentHooks,
  CallStatus,
  FinishReason,
  HookEvent,
  HookEvents,
  HookName,
  ModelInfo,
  Named,
  RunHooks,
  RunStatus,
  ToolEvent,
  Usage,
} from './events.js'
export { withSafeJson } from './event-json.js'
export { throttleProgress, type ProgressThrottle } from './throttle-progress.js'
export { turnHooks } from './turn-hooks.js'
