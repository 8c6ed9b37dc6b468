import { validateArguments } from '../schema/tool-schema.js'
import type { ScheduledCall } from '../turn/scheduled-call.js'
import { copy, isPlainObject, sameJson, type JsonObject } from '../util/json.js'

/**
 * Makes a call run on `input`, as a person has edited it or a host has repaired it. It gives
 * `false` if that is what the call had anyway.
 */
export async function replaceArguments(
  call: ScheduledCall,
  input: unknown,
  isValidated = false,
): Promise<boolean> {
  const before = call.current
  const final = await before.validated
  if (final && sameJson(final.value, input)) return false
  if (!isValidated && sameJson(before.rawArgs, input)) return false
  if (final && !isValidated && (await validatesTo(call, input, final.value))) return false
  if (before.error?.code === 'rejected') return false

  if (!call.hold('the call was given other arguments than the model streamed')) return false
  const after = call.newCurrent({
    discarded: before.discarded,
    final: isValidated ? { value: input } : undefined,
  })
  if (!isValidated) after.push(typeof input === 'string' ? input : JSON.stringify(input))
  after.endText()
  await after.validated
  return true
}

/** Input that only spells out a default must not cost an early tool its attempt. */
async function validatesTo({ tool }: ScheduledCall, input: unknown, value: unknown) {
  if (!tool.early || !isPlainObject(input)) return false
  const verdict = await validateArguments(tool, copy(input) as JsonObject)
  return verdict.problem === undefined && sameJson(verdict.value, value)
}
