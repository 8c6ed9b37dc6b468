import { createProgressiveArgParser, type FieldEvent } from '@forerun/progressive-json'
import { messageOf, type JsonObject } from '@forerun/tool-context'
import { CompiledSchema } from '@forerun/tool-context/internal'
import type { Agent } from '../agent/agent.js'
import { OutputError } from '../errors.js'

const cache = new WeakMap<Agent<never>, CompiledSchema>()

/** The agent's output schema, if it has one. */
export function compileOutput(agent: Agent<never>): CompiledSchema | undefined {
  if (agent.output === undefined) return undefined
  const schema =
    cache.get(agent) ??
    new CompiledSchema(agent.output, `The output schema of agent "${agent.name}"`, {
      coerce: 'case',
    })
  cache.set(agent, schema)
  return schema
}

/** Parses a turn's text as a structured answer. That text may be prose, so only `end` throws. */
export class OutputParser {
  readonly #parser = createProgressiveArgParser({ lenient: true })
  #isJson = true

  /** Gives the top-level fields that this text completes. */
  push(text: string): FieldEvent[] {
    try {
      return this.#isJson ? this.#parser.push(text) : []
    } catch {
      this.#isJson = false
      return []
    }
  }

  /** The answer so far. It never changes, and is the same object until more is known. */
  snapshot(): object {
    return this.#parser.snapshot()
  }

  end(): JsonObject {
    this.#parser.end()
    return this.#parser.value as JsonObject
  }
}

/** The validated object that a structured answer holds, or why it holds none. */
export async function parseOutput(
  agent: Agent,
  schema: CompiledSchema,
  text: string,
): Promise<{ output: unknown } | OutputError> {
  const subject = `The output of agent "${agent.name}"`
  const parser = new OutputParser()
  let written: JsonObject
  try {
    parser.push(text)
    written = parser.end()
  } catch (cause) {
    return new OutputError(`${subject} is not a JSON object: ${messageOf(cause)}`, text, { cause })
  }
  const validation = await schema.validate(written)
  if (validation.problem === undefined) return { output: validation.value }
  const { problem, cause } = validation
  return new OutputError(`${subject} does not fit its schema: ${problem}`, text, { cause })
}
