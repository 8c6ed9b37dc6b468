export type { ToolActivity } from './activity.js'
export { agUiHandler } from './handler.js'
export type { AgUiOptions, AgUiSettings, ContextSource } from './options.js'
export type { PauseStore } from './pause-store.js'
