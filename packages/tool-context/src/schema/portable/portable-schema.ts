import { isPlainObject, type JsonObject } from '../../util/json.js'
import { COMBINATORS, DEFINITIONS, mapSubschemas } from '../keywords.js'
import { resolveRef } from '../references.js'
import {
  checkClaudeBudget,
  checkNotRecursive,
  withClaudeCombinators,
  withClaudeKeys,
} from './claude.js'
import { checkClosable } from './closable.js'
import { inCurrentDraft, withItems } from './current-draft.js'
import { asNotes, hasType, omit } from './edit.js'
import { foldObject } from './fold.js'
import { isNever, withoutNever } from './never.js'
import { checkOpenAiSize, strictNotes } from './openai.js'

/** Lookaround, named groups, backreferences and Unicode properties, which many engines lack. */
const UNCOMMON_SYNTAX = /\(\?[<=!]|\\[1-9k]|\\[pPu]\{/
const DESCRIBE_VALUES = ['properties', 'items', 'prefixItems', 'anyOf', 'oneOf']

/** The options of `portableSchema`. */
export interface PortableSchemaOptions {
  /** The model's family. `claude` and `openai` have rules of their own. */
  family?: string
  /** Prepares the schema for a strict mode, and throws if that would change its meaning. */
  strict?: boolean
  /** Says that the schema is an answer's, and that the server takes a union at its root. */
  keepRoot?: boolean
}

/**
 * A form of a schema that providers take. It allows all that the original does, and what it cannot
 * check goes into descriptions. Calls are still validated against the original.
 */
export function portableSchema(
  schema: JsonObject,
  { family, strict = false, keepRoot = false }: PortableSchemaOptions = {},
): JsonObject {
  const forClaude = family === 'claude'
  if (strict && forClaude) checkNotRecursive(schema)
  const root = keepRoot ? schema : foldObject(schema, schema)
  const shaped = forClaude && !keepRoot ? withClaudeKeys(root, strict) : root
  const withStrictNotes = strictNotes()
  const names = new Map<string, string>()
  const definitions = new Map<string, JsonObject>()

  /**
   * Strict modes follow references only into `$defs`, and judge unused definitions too, so there
   * `$defs` is made anew. Otherwise only a target that has moved is put there.
   */
  function relocate(ref: string): string {
    const target = resolveRef(ref, schema)
    if (strict && !isPlainObject(target)) {
      throw new Error(`The reference "${ref}" has to be a pointer, such as "#/$defs/Name".`)
    }
    const moved = resolveRef(ref, shaped) !== target || /\/(items\/\d|additionalItems)/.test(ref)
    if (!isPlainObject(target) || ref === '#' || !(strict || moved)) return ref
    let name = names.get(ref)
    if (name === undefined) {
      name = /^#\/\$defs\/([\w.-]+)$/.exec(ref)?.[1] ?? unusedName(ref, names.size + 1, schema)
      names.set(ref, name)
      definitions.set(name, convert(target, ref.slice(1), true))
    }
    return `#/$defs/${name}`
  }

  function toStrict(original: JsonObject, path: string, isValue: boolean): JsonObject {
    if (isValue && isNever(original, schema)) {
      throw new Error(`No value matches the schema at "${path || '/'}".`)
    }
    const possible = withoutNever(original, schema)
    const node = forClaude
      ? withoutNever(withClaudeCombinators(possible, schema), schema)
      : possible
    if (isValue) checkClosable(node, path)
    // For Claude, the SDKs turn what cannot be checked into notes.
    return omit(forClaude ? node : withStrictNotes(node), DEFINITIONS)
  }

  function convert(original: JsonObject, path: string, isValue: boolean): JsonObject {
    let node = inCurrentDraft(original)
    if (strict) node = inCurrentDraft(toStrict(node, path, isValue))
    else if (hasType(node, 'array')) node = withItems(node)
    if (typeof node.pattern === 'string' && UNCOMMON_SYNTAX.test(node.pattern)) {
      node = asNotes(node, ['pattern'])
    }
    if (typeof node.$ref === 'string') node.$ref = relocate(node.$ref)
    const wrapsUnion = strict && COMBINATORS.some((keyword) => keyword in node)
    if (hasType(node, 'object') && !wrapsUnion) node.properties ??= {}
    // The branches beside named fields only add conditions to them.
    const conditions = node.properties ? COMBINATORS : []
    return mapSubschemas(node, (child, { keyword, key }) => {
      const describes = DESCRIBE_VALUES.includes(keyword) && !conditions.includes(keyword)
      return convert(child, `${path}/${keyword}${key === undefined ? '' : `/${key}`}`, describes)
    })
  }

  const result = convert(shaped, '', true)
  if (definitions.size > 0) {
    const own = isPlainObject(result.$defs) && result.$defs
    result.$defs = { ...own, ...Object.fromEntries(definitions) }
  }
  if (strict && forClaude && keepRoot) checkClaudeBudget(result)
  if (strict && family === 'openai') checkOpenAiSize(result)
  return result
}

function unusedName(ref: string, number: number, root: JsonObject): string {
  let name = `${ref.replace(/^.*\/|\W/g, '')}_${number}`
  while (resolveRef(`#/$defs/${name}`, root) !== undefined) name += '_'
  return name
}
