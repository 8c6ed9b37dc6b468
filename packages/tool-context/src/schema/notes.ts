import { APPLIED, IN_PLACE, subschemas } from './keywords.js'
import { KEY_PATTERNS, PATTERN, type Rule, type RuleNode } from './rules.js'

/**
 * Compiles the patterns that `read` can, and makes notes of the rest and of every `format`. A note
 * passes any string, which would turn into a refusal under `not`, `if` or `oneOf`. So those give way.
 */
export function setNotesAside(
  nodes: Set<RuleNode>,
  read: (pattern: string) => RegExp | undefined,
): void {
  const unread = new Set<RuleNode>()
  const formats = new Set<RuleNode>()
  for (const node of nodes) {
    if (node.format !== undefined) formats.add(node)
    if (!compilePatterns(node, read)) unread.add(node)
  }
  const hangsOnNote = (node: RuleNode, keyword: string) =>
    node[keyword] !== undefined &&
    (reaches(subschemas(node, [keyword]), unread) ||
      reaches(subschemas(node, [keyword]), formats, IN_PLACE))
  for (const node of nodes) {
    if (hangsOnNote(node, 'not')) delete node.not
    if (hangsOnNote(node, 'if')) {
      ;(node.allOf ??= []).push({ anyOf: [node.then ?? true, node.else ?? true] })
      delete node.if
    }
    if (node.oneOf && hangsOnNote(node, 'oneOf')) {
      ;(node.allOf ??= []).push({ anyOf: node.oneOf })
      delete node.oneOf
    }
  }
  for (const node of formats) delete node.format
  for (const node of nodes) if (node.patternProperties) delete node.patternProperties
}

/** Says whether all of them could be read. */
function compilePatterns(node: RuleNode, read: (pattern: string) => RegExp | undefined): boolean {
  let complete = true
  if (typeof node.pattern === 'string') {
    const pattern = read(node.pattern)
    if (pattern) node[PATTERN] = pattern
    else complete = false
    delete node.pattern
  }
  for (const [source, rule] of Object.entries(node.patternProperties ?? {})) {
    const pattern = read(source)
    if (pattern) (node[KEY_PATTERNS] ??= []).push([pattern, rule as Rule])
    else {
      // Any key may be one that it matches.
      node.additionalProperties = true
      complete = false
    }
  }
  return complete
}

function reaches(from: RuleNode[], wanted: Set<RuleNode>, keywords = APPLIED): boolean {
  if (wanted.size === 0) return false
  const seen = new Set(from)
  for (const node of seen) {
    if (wanted.has(node)) return true
    for (const child of subschemas(node, keywords)) seen.add(child)
  }
  return false
}
