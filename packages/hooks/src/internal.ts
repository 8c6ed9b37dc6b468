// Shared among Forerun's own packages, which are released together. It is not public API.
export { EVENT_TYPES, hookOf } from './event-types.js'
