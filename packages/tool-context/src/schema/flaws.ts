import { isPlainObject, type JsonObject } from '../util/json.js'
import { placesIn } from './keywords.js'
import { resolveRef } from './references.js'

const TYPES: unknown[] = ['object', 'array', 'string', 'number', 'integer', 'boolean', 'null']

/** Finds a mistake in a JSON Schema that validation would blame on the model, or would let pass. */
export function flawIn(root: JsonObject): string | undefined {
  const places = new Map<unknown, string>([[root, '#']])
  for (const [node, place] of places) {
    if (typeof node === 'boolean' || node === undefined) continue
    if (!isPlainObject(node)) return `${place} is not plain JSON Schema`
    // From an `$id` on, references count from there.
    if (node !== root && '$id' in node) continue
    const type = [node.type ?? []].flat().find((name) => !TYPES.includes(name))
    if (type !== undefined) return `${place} has the unknown type ${JSON.stringify(type)}`
    const { $ref } = node
    if (typeof $ref === 'string' && $ref.startsWith('#/') && resolveRef($ref, root) === undefined) {
      return `${place} refers to "${$ref}", which is not there`
    }
    for (const { keyword, key, child } of placesIn(node)) {
      places.set(child, `${place}/${keyword}${key === undefined ? '' : `/${key}`}`)
    }
  }
  return undefined
}
