// What a person was shown is what runs. A resumed call is validated again, and a schema's default
// or transform may then give something else, so the state keeps what the question held.

import type { JsonObject } from '@forerun/tool-context'
import { comparableJson, getOwn, isPlainObject } from '@forerun/tool-context/internal'
import type { Shown } from '../state/saved-run.js'

/** Validated arguments as the state keeps them. Nothing is kept twice if they are the model's. */
export function shownArguments(args: unknown, written: JsonObject): Shown {
  const json = comparableJson(args)
  return json === comparableJson(written) ? {} : { json }
}

/** Whether these validated arguments are the ones that were shown. */
export function wasShown(args: unknown, shown: Shown, written: JsonObject): boolean {
  return comparableJson(args) === (shown.json ?? comparableJson(written))
}

/** The arguments that were shown, in the types that validation gives, if they can be rebuilt. */
export function restoreShown(
  validated: unknown,
  shown: Shown,
  written: JsonObject,
): { value: unknown } | undefined {
  const value = overlay(validated, shown.json === undefined ? written : JSON.parse(shown.json))
  return wasShown(value, shown, written) ? { value } : undefined
}

/** An instance of another class than `Date` cannot be rebuilt from JSON, and stays as it is. */
function overlay(fresh: unknown, shown: unknown): unknown {
  if (comparableJson(fresh) === comparableJson(shown)) return fresh
  if (fresh instanceof Date && typeof shown === 'string') return new Date(shown)
  const isInstance = typeof fresh === 'object' && fresh !== null && !isContainer(fresh)
  if (isInstance || typeof fresh === 'bigint') return fresh
  if (Array.isArray(shown)) return shown.map((item, at) => overlay(itemOf(fresh, at), item))
  if (!isPlainObject(shown)) return shown
  // The stored keys are sorted, and a tool gets them in the order that validation gives.
  const keys = Object.keys({ ...(isPlainObject(fresh) && fresh), ...shown })
  const fields = keys
    .filter((key) => Object.hasOwn(shown, key))
    .map((key) => [key, overlay(getOwn(fresh, key), shown[key])])
  return Object.fromEntries(fields)
}

function isContainer(value: unknown): value is object {
  return Array.isArray(value) || isPlainObject(value)
}

function itemOf(list: unknown, at: number): unknown {
  return Array.isArray(list) ? list[at] : undefined
}
