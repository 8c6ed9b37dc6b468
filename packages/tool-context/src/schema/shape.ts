import { getOwn, isPlainObject, setOwn, type JsonObject } from '../util/json.js'
import { reachableFrom } from './references.js'

type Node = Record<string, unknown>

/** The shapes of one schema. Each exists once, so a recursive schema has only so many. */
interface Family {
  root: JsonObject
  ids: Map<Node, number>
  shapes: Map<string, Shape>
}

/**
 * What a JSON Schema says about the layout of one value, through references and unions: which
 * keys it names, in what order, and the same for its children.
 */
export class Shape {
  /** The named keys, in schema order. */
  readonly keys: string[]
  /** How many leading elements have schemas of their own. */
  readonly tupleLength: number
  readonly #named: Set<string>
  readonly #family: Family
  readonly #nodes: Node[]
  readonly #children = new Map<string | number | undefined, Shape>()

  constructor(root: JsonObject, nodes = reachableFrom([root], root), family?: Family) {
    this.#family = family ?? { root, ids: new Map(), shapes: new Map() }
    this.#nodes = nodes
    this.#named = new Set(nodes.flatMap((node) => Object.keys(node.properties ?? {})))
    this.keys = [...this.#named]
    this.tupleLength = Math.max(0, ...nodes.map((node) => tupleOf(node).length))
  }

  /** Whether the value has to be an object. */
  get isObject(): boolean {
    const types = this.#nodes.flatMap((node) => node.type ?? [])
    return types.length > 0 && types.every((type) => type === 'object')
  }

  /** Whether the schema has a place for `key`. One that names no keys at all has one for any. */
  admits(key: string): boolean {
    return this.#named.has(key) || this.#nodes.every((node) => !node.properties)
  }

  child(key: string | number): Shape {
    // Unnamed keys and later elements share one entry, so input cannot grow the cache.
    const named = this.#named.has(key as string) ? key : undefined
    const slot = typeof key === 'number' ? Math.min(key, this.tupleLength) : named
    let child = this.#children.get(slot)
    if (!child) {
      const schemas = this.#nodes.map((node) =>
        typeof key === 'number'
          ? (tupleOf(node)[key] ?? node.items)
          : (getOwn(node.properties, key) ?? node.additionalProperties),
      )
      child = this.#shapeOf(schemas)
      this.#children.set(slot, child)
    }
    return child
  }

  /** The keys of `object`: the named ones in schema order, then the rest. */
  order(object: object): string[] {
    const named = this.keys.filter((key) => Object.hasOwn(object, key))
    return [...new Set([...named, ...Object.keys(object)])]
  }

  /** A copy of a JSON value, with the keys of each object in schema order. */
  arrange(value: unknown): unknown {
    if (Array.isArray(value)) return value.map((item, index) => this.child(index).arrange(item))
    if (!isPlainObject(value)) return value
    const result = {}
    for (const key of this.order(value)) setOwn(result, key, this.child(key).arrange(value[key]))
    return result
  }

  #shapeOf(schemas: unknown[]): Shape {
    const { root, ids, shapes } = this.#family
    const nodes = reachableFrom(schemas, root)
    const name = nodes.map((node) => ids.get(node) ?? ids.set(node, ids.size).size - 1).join()
    const shape = shapes.get(name) ?? new Shape(root, nodes, this.#family)
    shapes.set(name, shape)
    return shape
  }
}

function tupleOf(node: Node): unknown[] {
  const tuple = node.prefixItems ?? node.items
  return Array.isArray(tuple) ? tuple : []
}
