import { rulesFor, type Rule } from './rule.js'
import { hasAny, is, nodesOf, targetOf, type Schema } from './schema-nodes.js'
import { openaiStrictRules } from './strict-schemas.js'

/** A schema as a request holds it. */
export interface SentSchema {
  schema: Schema
  strict?: boolean | null | undefined
}

const TYPES = /^(object|array|string|number|integer|boolean|null)$/

const everyNode = ({ schema }: SentSchema) => nodesOf(schema)

const referencesResolve: Rule<SentSchema> = {
  name: 'a reference leads to a schema',
  source: 'openai 6.49.0, src/lib/transform.ts',
  breaks: ({ schema }) =>
    nodesOf(schema).some(
      (node) => String(node.$ref).startsWith('#') && targetOf(node, schema) === undefined,
    ),
}

/** What OpenAI asks of the schema of a tool or an answer. */
export const openaiSchemaRules: Rule<SentSchema>[] = [
  {
    name: 'the root of a schema is a plain object',
    source: 'https://github.com/nspady/google-calendar-mcp/issues/39',
    breaks: ({ schema }) =>
      schema.type !== 'object' || hasAny(schema, 'anyOf', 'oneOf', 'allOf', 'enum', 'not'),
  },
  {
    name: 'an object schema has properties',
    source: 'https://github.com/github/github-mcp-server/issues/1548',
    breaks: ({ schema }) => !schema.properties,
  },
  referencesResolve,
  ...rulesFor(everyNode, [
    {
      name: 'an array schema has items',
      source: 'https://github.com/PrefectHQ/fastmcp/issues/2464',
      breaks: (node) => is(node, 'array') && !node.items,
    },
    {
      name: 'a pattern has no lookaround',
      source: 'https://github.com/SmartBear/smartbear-mcp/issues/491',
      breaks: ({ pattern }) => typeof pattern === 'string' && /\(\?<?[=!]/.test(pattern),
    },
  ]),
  ...rulesFor(({ schema, strict }: SentSchema) => (strict ? [schema] : []), openaiStrictRules),
]

/** What Anthropic asks of the schema of a tool. */
export const anthropicSchemaRules: Rule<SentSchema>[] = [
  {
    name: 'the root of a schema is a plain object',
    source: 'https://github.com/anthropics/claude-code/issues/44788',
    breaks: ({ schema }) => schema.type !== 'object' || hasAny(schema, 'anyOf', 'oneOf', 'allOf'),
  },
  {
    name: 'the name of a field is a plain word',
    source: 'https://github.com/IBM-Cloud/ibm-cloud-cli-release/issues/226',
    breaks: ({ schema }) =>
      Object.keys(schema.properties ?? {}).some((key) => !/^[\w.-]{1,64}$/.test(key)),
  },
  referencesResolve,
  ...rulesFor(everyNode, [
    {
      name: 'a schema is valid in draft 2020-12',
      source: 'https://github.com/hyperdxio/hyperdx/pull/2925',
      breaks: (node) =>
        Array.isArray(node.items) ||
        (node.required !== undefined && !Array.isArray(node.required)) ||
        [node.exclusiveMinimum, node.exclusiveMaximum].some(
          (bound) => typeof bound === 'boolean',
        ) ||
        [node.type ?? []].flat().some((type) => !TYPES.test(type)),
    },
  ]),
]
