// `@forerun/tool-context/schema`: for a bridge or adapter that sends schemas to a provider.
export { mapSubschemas, subschemas, type Place } from './keywords.js'
export { claudeBudget } from './portable/claude.js'
export { portableSchema, type PortableSchemaOptions } from './portable/portable-schema.js'
export { reachableFrom, resolveRef } from './references.js'
