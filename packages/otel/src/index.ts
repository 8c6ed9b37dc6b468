export { otelHooks } from './hooks.js'
export type { OtelOptions } from './options.js'
