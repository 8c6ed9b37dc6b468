import type { StandardJSONSchemaV1, StandardSchemaV1 } from '@standard-schema/spec'
import type { FromSchema, JSONSchema } from 'json-schema-to-ts'
import { ForerunError, messageOf } from '../errors.js'
import { copy, type JsonObject } from '../util/json.js'
import { recovering, whenReady } from '../util/promises.js'
import { coerce } from './coerce.js'
import { flawIn } from './flaws.js'
import { describeIssues, type Verdict } from './issues.js'
import { JsonValidator } from './json-validator.js'
import { PartChecker } from './part-checker.js'
import { Shape } from './shape.js'
import { standardValidator } from './standard-validator.js'
import { isStandard, toJsonSchema } from './to-json-schema.js'
import { isZod } from './zod-parts.js'

/** Plain JSON Schema, or a Standard Schema that can give its JSON Schema. It describes an object. */
export type Schema = (StandardSchemaV1 & StandardJSONSchemaV1) | JSONSchema | JsonObject

/** The type of a value that has passed `S`. JSON Schema needs `as const` to give more than keys. */
export type InferSchema<S> = S extends StandardSchemaV1
  ? StandardSchemaV1.InferOutput<S>
  : S extends { readonly type: 'object' } & JSONSchema
    ? FromSchema<S, { keepDefaultedPropertiesOptional: true }>
    : Record<string, unknown>

/** The validated value, or a sentence on what is wrong. */
export type Validation =
  { value: unknown; problem?: undefined } | { problem: string; cause: unknown }

/** A schema made ready for use: its JSON Schema, and checks of the whole and of single parts. */
export class CompiledSchema {
  readonly source: Schema
  readonly json: JsonObject
  readonly shape: Shape
  readonly coerces: boolean | 'case'
  readonly #checkStandard: ((value: unknown) => Verdict | Promise<Verdict>) | undefined
  readonly #marked: JsonObject | undefined
  #jsonValidator: JsonValidator | undefined
  #parts: PartChecker | undefined

  /**
   * `owner` names it in errors, as in `The schema of tool "search"`. Tools `coerce` values in another
   * form, and answers only the letter `case` of an enum's value.
   */
  constructor(
    source: Schema,
    owner: string,
    { coerce = false }: { coerce?: boolean | 'case' } = {},
  ) {
    const refuse = (problem: string, options?: ErrorOptions) =>
      new ForerunError('invalid_definition', `${owner} ${problem}`, options)
    const { json, marked } = toJsonSchema(source, refuse)
    this.#marked = marked
    this.source = source
    this.coerces = coerce
    try {
      const flaw = flawIn(json)
      if (flaw) throw new TypeError(flaw)
      this.shape = new Shape(json)
      if (!isStandard(source)) this.#jsonValidator = new JsonValidator(json)
    } catch (cause) {
      throw refuse(`is not valid JSON Schema: ${messageOf(cause)}`, { cause })
    }
    if (!this.shape.isObject) throw refuse(`must describe an object, with "type": "object".`)
    this.#checkStandard = isStandard(source) ? standardValidator(source) : undefined
    // Providers want the type at the root, also of a union, and some refuse `$schema`.
    const { $schema, ...rest } = json
    this.json = { type: 'object', ...rest }
  }

  /** Checks of single fields and items, for arguments that still stream. */
  get parts(): PartChecker {
    return (this.#parts ??= new PartChecker({
      json: this.#validator(),
      coerce: this.coerces === true,
      library: isStandard(this.source) && isZod(this.source) ? this.source : this.#checkStandard,
    }))
  }

  /** Validates a complete object. The value that it gives shares nothing with `raw`. */
  validate(raw: JsonObject): Validation | Promise<Validation> {
    const conclude = (verdict: Verdict): Validation =>
      verdict.issues ? { problem: describeIssues(verdict.issues), cause: verdict.issues } : verdict
    // Coercion comes second, so arguments that pass as they were written are never changed.
    const orCoerced = (verdict: Verdict) => {
      if (!verdict.issues || !this.coerces) return conclude(verdict)
      const meant = coerce(
        [[this.#validator().root]],
        raw,
        0,
        this.coerces === 'case' ? 'case' : 'form',
      )
      return meant === raw ? conclude(verdict) : whenReady(this.#check(meant), conclude)
    }
    return recovering<Validation>(
      () => {
        const verdict = this.#check(raw)
        return verdict instanceof Promise ? verdict.then(orCoerced) : orCoerced(verdict)
      },
      (cause) => ({ problem: messageOf(cause), cause }),
    )
  }

  /**
   * A copy of the raw value at `path`, as a tool is shown it. Schema libraries give keys in schema
   * order, so early values have it too. Otherwise the model's key order alone would cause a rerun.
   */
  present(path: (string | number)[], value: unknown): unknown {
    if (!this.#checkStandard) return copy(value)
    return path.reduce((shape, key) => shape.child(key), this.shape).arrange(value)
  }

  /** The top-level keys of `fields`, in the order that `present` would give them. */
  presentKeys(fields: object): string[] {
    return this.#checkStandard ? this.shape.order(fields) : Object.keys(fields)
  }

  #check(raw: unknown): Verdict | Promise<Verdict> {
    const value = this.present([], raw)
    if (this.#checkStandard) return this.#checkStandard(value)
    const issues = this.#validator().issues(value)
    return issues.length > 0 ? { issues } : { value }
  }

  /** A Standard Schema needs this only for parts and coercion, which many calls never come to. */
  #validator(): JsonValidator {
    // Its library checks the patterns, with the flags that JSON Schema loses.
    return (this.#jsonValidator ??= new JsonValidator(this.#marked ?? this.json, {
      patterns: false,
    }))
  }
}
