import type { StandardSchemaV1 } from '@standard-schema/spec'
import type { FromSchema, JSONSchema } from 'json-schema-to-ts'
import { ForerunError, messageOf } from '../errors.js'
import { describeIssues, type Verdict } from '../schema/issues.js'
import { JsonValidator } from '../schema/json-validator.js'
import { standardValidator } from '../schema/standard-validator.js'
import { isStandard } from '../schema/to-json-schema.js'
import { isPlainObject, type JsonObject } from '../util/json.js'
import { handled } from '../util/promises.js'

/** Describes a tool's progress: any Standard Schema, or plain JSON Schema. It need not be an object. */
export type ProgressSchema = StandardSchemaV1 | JSONSchema | JsonObject

/** What a tool may send under its `progress` schema. */
export type ProgressSent<P> = P extends StandardSchemaV1
  ? StandardSchemaV1.InferInput<P>
  : ProgressReceived<P>

/** What hooks and pages get under a tool's `progress` schema. */
export type ProgressReceived<P> = P extends StandardSchemaV1
  ? StandardSchemaV1.InferOutput<P>
  : P extends JSONSchema
    ? FromSchema<P, { keepDefaultedPropertiesOptional: true }>
    : unknown

/** What `execute` returns. If that is a generator, it has to yield what the schema takes. */
export type YieldingProgress<Returned, P> =
  | (Returned & NoInfer<[Returned] extends [Yielding<unknown>] ? Fitting<P> : unknown>)
  // This admits nothing more. It keeps the compiler from widening `yield { stage: 'read' }`.
  | Yielding<NoInfer<ProgressSent<P>> & Literal>

type Fitting<P> = [P] extends [undefined] ? unknown : Yielding<ProgressSent<P>>

type Yielding<Update> =
  AsyncGenerator<Update, unknown, unknown> | Generator<Update, unknown, unknown>

type Literal = '' | 0 | boolean | Literal[] | { [key: string]: Literal }

/** Gives an update as its schema leaves it, or nothing for one that does not fit. */
export type ProgressCheck = (data: unknown) => { value: unknown } | undefined

interface ProgressOwner {
  readonly name: string
  readonly progress?: ProgressSchema | undefined
}

type Validate = (value: unknown) => Verdict | Promise<Verdict>

const validators = new WeakMap<object, Validate>()

/**
 * The check of one attempt's updates, if the tool has a schema for them. A bad update must not
 * fail work that may have had an effect, so it is dropped, and the first one is logged.
 */
export function progressCheckOf({ name, progress }: ProgressOwner): ProgressCheck | undefined {
  if (progress === undefined) return undefined
  const validate = validatorOf(name, progress)
  let hasLogged = false
  return (data) => {
    const verdict = judge(validate, data)
    if (typeof verdict !== 'string') return verdict
    if (!hasLogged) console.error(`Forerun: progress of tool "${name}" was dropped: ${verdict}`)
    hasLogged = true
    return undefined
  }
}

function judge(validate: Validate, data: unknown): { value: unknown } | string {
  try {
    const verdict = validate(data)
    if (!(verdict instanceof Promise)) {
      return verdict.issues ? describeIssues(verdict.issues) : verdict
    }
    // An update that waited for its check could arrive after the call's end.
    void handled(verdict)
    return 'A progress schema cannot be async.'
  } catch (thrown) {
    return messageOf(thrown)
  }
}

function validatorOf(name: string, schema: unknown): Validate {
  if (!isStandard(schema) && !isPlainObject(schema)) {
    const message = `Tool "${name}" needs progress to be a schema, such as z.object({ … }).`
    throw new ForerunError('invalid_definition', message)
  }
  const validate =
    validators.get(schema) ??
    (isStandard(schema) ? standardValidator(schema) : jsonValidator(schema as JsonObject))
  validators.set(schema, validate)
  return validate
}

function jsonValidator(schema: JsonObject): Validate {
  const validator = new JsonValidator(schema)
  return (value) => {
    // JSON Schema describes JSON, where a field that is `undefined` is absent.
    const issues = validator.issues(JSON.parse(JSON.stringify(value ?? null)))
    return issues.length > 0 ? { issues } : { value }
  }
}
