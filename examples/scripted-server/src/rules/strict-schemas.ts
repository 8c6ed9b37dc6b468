import { rulesFor, type Rule } from './rule.js'
import { hasAny, is, nodesOf, reachedFrom, type Schema } from './schema-nodes.js'

const OPENAI_GUIDE = 'https://developers.openai.com/api/docs/guides/structured-outputs'
const CLAUDE_RULES =
  'https://platform.claude.com/docs/en/build-with-claude/structured-outputs/schema-rules'
const OPENAI_FORMATS = /^(date-time|time|date|duration|email|hostname|ipv4|ipv6|uuid)$/

const listOf = (value: unknown): unknown[] => (Array.isArray(value) ? value : [])
const keysOf = (value: unknown) => Object.keys(value ?? {})
const textLength = (values: unknown[]) =>
  values.filter((value) => typeof value === 'string').join('').length
const constantsOf = (node: Schema) => [...listOf(node.enum), node.const]

function depthOf(node: Schema): number {
  const fields = Object.values(node.properties ?? {})
  const others = [node.items ?? [], listOf(node.anyOf)].flat() as Schema[]
  return Math.max(0, ...fields.map((field) => depthOf(field) + 1), ...others.map(depthOf))
}

/** What OpenAI asks of a strict schema. */
export const openaiStrictRules: Rule<Schema>[] = [
  ...rulesFor(nodesOf, [
    {
      name: 'a strict object is closed and requires every field',
      source: 'openai 6.49.0, src/lib/transform.ts',
      breaks: (node) =>
        is(node, 'object') &&
        (node.additionalProperties !== false ||
          keysOf(node.properties).some((key) => !listOf(node.required).includes(key))),
    },
    {
      name: 'a strict schema has only supported keywords',
      source: 'openai 6.49.0, src/lib/transform.ts',
      breaks: (node) =>
        hasAny(
          node,
          'oneOf',
          'allOf',
          'not',
          'if',
          'patternProperties',
          'prefixItems',
          'uniqueItems',
        ),
    },
    {
      name: 'a strict schema has only supported formats',
      source: 'https://github.com/CherryHQ/cherry-studio/issues/17633',
      breaks: ({ format }) => typeof format === 'string' && !OPENAI_FORMATS.test(format),
    },
    {
      name: 'a strict reference stands alone',
      source: 'https://github.com/camel-ai/camel/issues/3001',
      breaks: (node) => '$ref' in node && Object.keys(node).length > 1,
    },
    {
      name: 'a strict constant has no line break',
      source: 'https://github.com/kchanis1223/-SKALA-KVCache_Report_Agent/pull/61',
      breaks: (node) => constantsOf(node).some((value) => String(value).includes('\n')),
    },
    {
      name: 'a strict enum of over 250 values has at most 15,000 characters',
      source: OPENAI_GUIDE,
      breaks: (node) => listOf(node.enum).length > 250 && textLength(listOf(node.enum)) > 15_000,
    },
  ]),
  {
    name: 'a strict schema has at most 1,000 enum values',
    source: OPENAI_GUIDE,
    breaks: (schema) => nodesOf(schema).flatMap((node) => listOf(node.enum)).length > 1000,
  },
  {
    name: 'a strict schema has at most 5,000 fields, 10 levels and 120,000 characters of names',
    source: OPENAI_GUIDE,
    breaks(schema) {
      const fields = nodesOf(schema).flatMap((node) => keysOf(node.properties))
      const names = [...fields, ...keysOf(schema.$defs), ...nodesOf(schema).flatMap(constantsOf)]
      return fields.length > 5000 || depthOf(schema) > 11 || textLength(names) > 120_000
    },
  },
]

/** What Anthropic asks of the schemas of one request's strict tools and answer. */
export const anthropicStrictRules: Rule<{ tools: Schema[]; all: Schema[] }>[] = [
  ...rulesFor(
    ({ all }: { all: Schema[] }) => all.flatMap(nodesOf),
    [
      {
        name: 'a strict object is closed',
        source: CLAUDE_RULES,
        breaks: (node) => is(node, 'object') && node.additionalProperties !== false,
      },
      {
        name: 'a strict schema has only supported keywords',
        source: CLAUDE_RULES,
        breaks: (node) =>
          hasAny(
            node,
            'oneOf',
            'not',
            'minimum',
            'maximum',
            'multipleOf',
            'minLength',
            'maxLength',
            'maxItems',
          ) ||
          Number(node.minItems) > 1 ||
          listOf(node.enum).some((value) => typeof value === 'object' && value !== null),
      },
      {
        name: 'a strict union stands alone',
        source: CLAUDE_RULES,
        breaks: (node) => 'anyOf' in node && hasAny(node, 'type', 'properties'),
      },
      {
        name: 'a strict intersection has only plain parts',
        source: CLAUDE_RULES,
        breaks: ({ allOf }) =>
          listOf(allOf).length > 1 &&
          listOf(allOf).some((part) => hasAny(part as Schema, '$ref', 'anyOf', 'allOf')),
      },
      {
        name: 'a strict reference is local',
        source: CLAUDE_RULES,
        breaks: ({ $ref }) => typeof $ref === 'string' && !$ref.startsWith('#'),
      },
    ],
  ),
  {
    name: 'a strict schema is not recursive',
    source: CLAUDE_RULES,
    breaks: ({ all }) =>
      all.some((root) => nodesOf(root).some((node) => reachedFrom(node, root).includes(node))),
  },
  {
    name: 'a request has at most 20 strict tools, 24 optional fields and 16 unions',
    source: CLAUDE_RULES,
    breaks({ tools, all }) {
      const nodes = all.flatMap(nodesOf)
      const optional = nodes.flatMap(({ properties, required }) =>
        keysOf(properties).filter((key) => !listOf(required).includes(key)),
      )
      const unions = nodes
        .flatMap((node) => Object.values(node.properties ?? {}))
        .filter((field) => 'anyOf' in field || Array.isArray(field.type))
      return tools.length > 20 || optional.length > 24 || unions.length > 16
    },
  },
]
