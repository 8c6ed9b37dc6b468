import type * as Wire from '@ag-ui/core'
import { createProgressiveArgParser } from '@forerun/progressive-json'
import type { JsonObject, Message, Tool, ToolCall, ToolMessage } from '@forerun/runner'
import { runningResult } from '@forerun/runner/adapter'
import { jsonSchemaOf } from '@forerun/tool-context'
import { z } from 'zod'
import { readContent } from '../content.js'
import type { LateResult } from './late-results.js'
import type { Sealed, Sealer } from './seal.js'

const NO_RESULT = 'This call has no result: the run was interrupted. It may have had an effect.'
const INCOMPLETE = 'The call did not run: the run was interrupted before the turn was complete.'
const EXPIRED =
  'This call has no result. It waited for approval, and did not run unless that was given in time.'

/** What this handler noted on a message, under `metadata.forerun`. */
const Notes = z.record(z.string(), z.unknown())

/** An assistant message, with the results of its calls by their ids. */
export interface Turn {
  message: Wire.AssistantMessage
  results: Map<string, Wire.ToolMessage | undefined>
}

/** One turn of the client's thread, as a history has it. */
interface ReadTurn {
  messages: Message[]
  /** The results that belong later. */
  late: LateResult[]
  /** What takes the place of all messages before the turn. */
  before?: Message[] | undefined
  refusedParts?: Sealed['refusedParts']
}

/** Reads a turn, with what is sealed on it and on its calls. */
export async function readTurn(
  { message, results }: Turn,
  reasoning: string | undefined,
  sealer: Sealer,
  tools: readonly Tool[],
): Promise<ReadTurn> {
  const { json } = notesOn(message)
  const content = message.content || (typeof json === 'string' ? json : '')
  const { toolCalls: wireCalls = [] } = message
  const retried = [...results.values()].some((result) => notesOn(result).retried === true)
  const {
    providerData,
    repair,
    refused,
    history: before,
    refusedParts,
    ...renamed
  } = await sealer.open(message)
  if (retried || refused || (!content && wireCalls.length === 0)) return { messages: [], late: [] }

  const [runIds, modelIds] = [new Map(renamed.callIds), new Map(renamed.modelCallIds)]
  const toolCalls = new Map<string, ToolCall>()
  const answers: ToolMessage[] = []
  const late: LateResult[] = []
  // No call is confirmed before the model has finished its turn.
  const isCut = results.size === 0 && endsTooSoon(wireCalls.at(-1), tools)
  for (const wireCall of wireCalls) {
    const callId = runIds.get(wireCall.id) ?? wireCall.id
    if (toolCalls.has(callId)) continue
    const { name: toolName, arguments: text } = wireCall.function
    const result = results.get(wireCall.id)
    const modelCallId = modelIds.get(callId)
    const args = readArguments(text, notesOn(result).code === 'rejected')
    const call = { callId, ...(modelCallId !== undefined && { modelCallId }), toolName, args }
    toolCalls.set(callId, call)

    const { late: place, pause } = await sealer.open(wireCall)
    const hasExpired = pause && pause.expiresAt <= Date.now()
    const missing = isCut ? INCOMPLETE : hasExpired ? EXPIRED : NO_RESULT
    const answer: ToolMessage = {
      role: 'tool',
      callId,
      toolName,
      ...(result ? await readResult(result, sealer) : { content: missing, isError: true }),
    }
    answers.push(place ? runningResult(call) : answer)
    if (place) late.push({ ...place, message: answer })
  }
  const rest = {
    ...(reasoning && { reasoning }),
    ...(toolCalls.size > 0 && { toolCalls: [...toolCalls.values()] }),
    ...(providerData !== undefined && { providerData }),
  }
  const messages: Message[] = [{ role: 'assistant', content, ...rest }, ...answers]
  return { messages: repair ? [...messages, repair] : messages, late, before, refusedParts }
}

async function readResult(
  result: Wire.ToolMessage,
  sealer: Sealer,
): Promise<Pick<ToolMessage, 'content' | 'isError'>> {
  const content = readContent(result.content)
  if (!result.error && (notesOn(result).status ?? 'ok') === 'ok') return { content }
  const { error } = await sealer.open(result)
  return { content: error ?? (content || result.error) ?? '', isError: true }
}

/**
 * As the runner reads them: leniently, and `{}` if they were cut or were not JSON. A rejected call
 * keeps the fields that were complete.
 */
function readArguments(text: string, isRejected: boolean): JsonObject {
  const parser = createProgressiveArgParser({ lenient: true })
  try {
    parser.push(text)
    parser.end()
  } catch {
    if (!isRejected) return {}
  }
  return parser.value as JsonObject
}

/** Whether a call's arguments stop before their end. */
function endsTooSoon(call: Wire.ToolCall | undefined, tools: readonly Tool[]): boolean {
  const { name, arguments: text = '' } = call?.function ?? {}
  if (text.trim() === '') {
    // A model may leave them empty on purpose, but not for a tool that requires some.
    const tool = tools.find((each) => each.name === name)
    const required = tool && jsonSchemaOf(tool).required
    return Array.isArray(required) && required.length > 0
  }
  const parser = createProgressiveArgParser({ lenient: true })
  try {
    parser.push(text)
    return !parser.done
  } catch {
    return false
  }
}

function notesOn(message: Wire.Message | undefined): z.infer<typeof Notes> {
  return Notes.safeParse(message?.metadata?.forerun ?? {}).data ?? {}
}
