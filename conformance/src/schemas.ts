import { z } from 'zod'

// Made-up tool schemas, in the forms that Zod, Pydantic and MCP servers give them.

const text = { type: 'string' }
const number = { type: 'number' }
const object = (properties: object, rest: object = {}) => ({ type: 'object', properties, ...rest })

const Step = z.object({
  name: z.string(),
  get steps() {
    return z.array(Step).optional()
  },
})

/** Schemas that a strict mode can express. */
export const closedSchemas = {
  zod_none: z.object({}),
  zod_formats: z.object({
    mail: z.email(),
    link: z.url(),
    face: z.emoji().optional(),
    blob: z.base64(),
  }),
  zod_union: z.discriminatedUnion('op', [
    z.object({ op: z.literal('on') }),
    z.object({ op: z.literal('dim'), level: z.number(), seconds: z.number().optional() }),
  ]),
  zod_intersection: z.intersection(z.object({ a: z.string() }), z.object({ b: z.number() })),
  pydantic_nested: object(
    {
      port: { $ref: '#/$defs/Port', description: 'Where to look.' },
      backup: { anyOf: [{ $ref: '#/$defs/Port' }, { type: 'null' }], default: null },
      tags: { type: 'array', items: text, uniqueItems: true, title: 'Tags' },
      file: { type: 'string', format: 'path' },
    },
    { $defs: { Port: object({ name: text }, { required: ['name'] }) }, required: ['port'] },
  ),
  pydantic_v1: object(
    { unit: { allOf: [{ $ref: '#/definitions/Unit' }], description: 'Of height.' } },
    { definitions: { Unit: { type: 'string', enum: ['m', 'ft'] } } },
  ),
  mcp_no_properties: { type: 'object' },
  mcp_either_field: object(
    { id: text, slug: text },
    { anyOf: [{ required: ['id'] }, { required: ['slug'] }] },
  ),
  mcp_not_both: object({ id: text, slug: text }, { not: { required: ['id', 'slug'] } }),
  mcp_inner_reference: {
    type: 'object',
    oneOf: [
      object({ from: object({ x: number }) }),
      object({ to: { $ref: '#/oneOf/0/properties/from' } }),
    ],
  },
  mcp_never: object(
    {
      bins: { anyOf: [{ not: {} }, number, { $ref: '#/definitions/Never' }] },
      same: { $ref: '#/properties/bins/anyOf/1' },
      gone: { not: {} },
    },
    { definitions: { Never: false } },
  ),
  mcp_unused_definition: object(
    { id: text },
    { $defs: { Tree: object({ more: { $ref: '#/$defs/Tree' }, any: {} }) } },
  ),
  mcp_typed_union: object({
    size: { type: 'string', anyOf: [{ enum: ['s', 'm'] }, { const: 'l' }] },
  }),
  mcp_extended: object(
    { port: { allOf: [{ $ref: '#/$defs/Place' }, object({ depth: number })] } },
    { $defs: { Place: object({ name: text }, { required: ['name'] }) } },
  ),
  mcp_many_values: object({
    zone: { enum: Array.from({ length: 1001 }, (_, at) => `zone ${at}`) },
    quote: { enum: ['One\nTwo', 'Three'] },
  }),
  mcp_half_emoji: object({ note: { type: 'string', description: 'Cut \ud83d' } }),
}

/** Schemas that OpenAI's strict mode can express, and Anthropic's cannot. */
export const recursiveSchemas = {
  zod_recursive: Step,
  pydantic_recursive: {
    $ref: '#/$defs/Node',
    $defs: { Node: object({ children: { type: 'array', items: { $ref: '#/$defs/Node' } } }) },
  },
}

/** Schemas that only go out with strict mode off. */
export const openSchemas = {
  zod_record: z.object({ labels: z.record(z.string(), z.string()), anything: z.unknown() }),
  zod_tuple: z.object({ at: z.tuple([z.number(), z.number()]) }),
  pydantic_tuple: object({
    size: { anyOf: [{ type: 'array', prefixItems: [number, number] }, { type: 'null' }] },
  }),
  mcp_no_items: object({ rows: { type: ['array', 'null'] }, config: { type: 'object' } }),
  mcp_draft_7: object(
    {
      range: {
        type: 'array',
        items: [number],
        additionalItems: { $ref: '#/properties/range/items/0' },
      },
    },
    { $schema: 'http://json-schema.org/draft-07/schema#' },
  ),
  mcp_draft_4: object({ page: { type: 'integer', minimum: 0, exclusiveMinimum: true } }),
  mcp_odd_names: object(
    { $filter: text, 'ids[]': text, top: number },
    { additionalProperties: false },
  ),
}
