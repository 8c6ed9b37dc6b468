// The SDK shows a person a call's text, and saves only that. A default would be hidden from them,
// and be worked out anew when the run goes on. So it is written into the text beforehand.

import { validateArguments, type JsonObject, type Tool } from '@forerun/tool-context'
import { isObject, parseArguments } from './messages.js'

const { isDeepStrictEqual } = process.getBuiltinModule('node:util')

/** The text of a call's arguments, with the fields that validation adds to them. */
export async function withDefaults(tool: Tool, text: string): Promise<string> {
  const written = parseArguments(text)
  const filled = written && (await fillIn(tool, written, written))
  if (!filled || isDeepStrictEqual(filled, written)) return text
  // A transform may have made a value that the schema does not take as its input.
  return isDeepStrictEqual(await fillIn(tool, written, filled), filled)
    ? JSON.stringify(filled)
    : text
}

async function fillIn(tool: Tool, written: JsonObject, input: JsonObject) {
  const verdict = await validateArguments(tool, input)
  if (verdict.problem !== undefined) return undefined
  try {
    return JSON.parse(JSON.stringify(withAbsentFields(written, verdict.value))) as JsonObject
  } catch {
    // The default is not JSON.
    return undefined
  }
}

function withAbsentFields(written: unknown, validated: unknown): unknown {
  if (Array.isArray(written) && Array.isArray(validated)) {
    return written.map((item, at) => withAbsentFields(item, validated[at]))
  }
  // Coercion takes `null` for a field that was left out.
  if (written === null) return validated ?? null
  if (!isObject(written) || !isObject(validated)) return written
  const own = Object.entries(written).map(([key, value]): [string, unknown] => [
    key,
    withAbsentFields(value, Object.hasOwn(validated, key) ? validated[key] : undefined),
  ])
  return { ...validated, ...Object.fromEntries(own) }
}
