// Some libraries refuse to give a JSON Schema for a step that it cannot say, such as a trim or a
// custom check. These options have them pass over it. It still applies, since the library validates.
// An input that JSON cannot hold, such as a `Date`, is not passed over.

import type { JsonObject } from '../util/json.js'

interface ValibotStep {
  jsonSchema: JsonObject
  errors: string[] | undefined
}

const NOTHING = { not: {} }

const valibot = {
  overrideAction(step: ValibotStep & { valibotAction: { requirement?: { flags?: string } } }) {
    if (!step.errors) return undefined
    // Without its flags, a pattern would hold the model to less than is allowed.
    const hasFlags = /[ims]/.test(step.valibotAction.requirement?.flags ?? '')
    const isWrong = (keyword: string, value: unknown) =>
      keyword === 'pattern' ? hasFlags : /imum$/.test(keyword) && typeof value !== 'number'
    return Object.fromEntries(Object.entries(step.jsonSchema).filter((entry) => !isWrong(...entry)))
  },
  overrideSchema({
    valibotSchema: { type },
    jsonSchema,
  }: ValibotStep & { valibotSchema: { type: string } }) {
    if (['undefined', 'void', 'never'].includes(type)) return NOTHING
    return type === 'custom' ? jsonSchema : undefined
  },
}

const withoutStep = ({ base }: { base: JsonObject }) => base

const arktype = {
  fallback: { predicate: withoutStep, patternIntersection: withoutStep, unit: () => NOTHING },
}

/** The options for the converter of a Standard Schema's `vendor`. */
export function libraryOptionsOf(vendor: string | undefined): Record<string, unknown> | undefined {
  if (vendor === 'valibot') return valibot
  return vendor === 'arktype' ? arktype : undefined
}
