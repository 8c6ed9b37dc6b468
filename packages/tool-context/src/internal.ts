// Shared among Forerun's own packages, which are released together. It is not public API.
export { abortError, onAbort } from './abort.js'
export { now, sleep, startTimer } from './clock.js'
export { messageOf } from './errors.js'
export { copy, getOwn, isPlainObject, sameJson } from './json.js'
export { isContentParts } from './model-content.js'
export { deferred, handled, type Deferred } from './promises.js'
export { CompiledSchema } from './schema.js'
export { schemaOf } from './tool.js'
