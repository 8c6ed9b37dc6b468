import { validateArguments, type JsonObject, type Tool } from '@forerun/tool-context'
import { isDeepEqualData } from 'ai'
import type { Answer } from './answers.js'

/**
 * Lets an approved call run on the input that the person was shown. The SDK validates the model's
 * own input again, and refuses the call if a default such as a new id now gives something else.
 * Without that input it validates what was shown, so it is taken out where that passes unchanged.
 */
export async function keepShownInput(tool: Tool, { request, input }: Answer): Promise<void> {
  if (!Object.hasOwn(request, 'inputSchemaInput')) return
  const givesShown = async (raw: unknown) => {
    const verdict = await validateArguments(tool, raw as JsonObject)
    return verdict.problem === undefined && isDeepEqualData(verdict.value, input)
  }
  if (await givesShown(request.inputSchemaInput)) return
  if (await givesShown(input)) Reflect.deleteProperty(request, 'inputSchemaInput')
}
