import type { Decision } from '@forerun/tool-context'
import {
  CLIENT_CAPABILITIES_META_KEY,
  type ClientCapabilities,
  type InputRequiredResult,
  type ServerContext,
} from '@modelcontextprotocol/client'

const FIRST = 'forerun_approve_'
const AGAIN = 'forerun_approve_again_'

/**
 * The approval of one request. The server answers it with a question, and the client repeats it
 * with the person's answer, perhaps to another process. So nothing is kept in between: the
 * question's key holds a digest of what was shown, and an answer counts only for that.
 */
export class Approval {
  readonly #toolName: string
  readonly #canAsk: boolean
  readonly #answer: { key: string; isYes: boolean } | undefined
  #question = { key: '', message: '' }

  constructor(
    toolName: string,
    { mcpReq }: ServerContext,
    greeting: ClientCapabilities | undefined,
  ) {
    this.#toolName = toolName
    const envelope = mcpReq.envelope as Record<string, ClientCapabilities | undefined> | undefined
    const { elicitation } = envelope?.[CLIENT_CAPABILITIES_META_KEY] ?? greeting ?? {}
    // A client that names neither kind of question can show forms.
    this.#canAsk = Boolean(elicitation && (elicitation.form ?? !elicitation.url))
    const [key, answer] =
      Object.entries(mcpReq.inputResponses ?? {}).find(([key]) => key.startsWith(FIRST)) ?? []
    const isYes = (answer as { action?: unknown } | undefined)?.action === 'accept'
    this.#answer = key === undefined ? undefined : { key, isYes }
  }

  /** Whether this request brings an answer. */
  get wasAsked(): boolean {
    return this.#answer !== undefined
  }

  /** The decision on a call with these validated arguments, or nothing if the person has to be asked. */
  async decide(args: unknown): Promise<Decision | undefined> {
    const answer = this.#answer
    if (answer && !answer.isYes) return false
    const message = `Run ${this.#toolName} with these arguments?\n${JSON.stringify(args, spellOut, 2)}`
    const digest = await sha256(message)
    if (answer?.key.endsWith(digest)) return true
    if (!this.#canAsk) {
      return { reason: 'It needs approval, and this MCP client cannot ask its user (elicitation).' }
    }
    if (answer?.key.startsWith(AGAIN)) {
      return {
        reason: 'Its arguments differ each time that they are validated. Give every one of them.',
      }
    }
    this.#question = { key: (answer ? AGAIN : FIRST) + digest, message }
    return undefined
  }

  /** What `decide` found that it has to ask. For an older client, the server sends it as a request. */
  question(): InputRequiredResult {
    const { key, message } = this.#question
    const params = {
      mode: 'form',
      message,
      requestedSchema: { type: 'object', properties: {} },
    } as const
    return {
      resultType: 'input_required',
      inputRequests: { [key]: { method: 'elicitation/create', params } },
    }
  }
}

/** A schema's transforms may give values that JSON would hide or refuse. */
function spellOut(_: string, value: unknown): unknown {
  if (typeof value === 'bigint' || value instanceof RegExp) return String(value)
  return value instanceof Map || value instanceof Set ? [...value] : value
}

async function sha256(text: string): Promise<string> {
  const digest = await crypto.subtle.digest('SHA-256', new TextEncoder().encode(text))
  return Array.from(new Uint8Array(digest), (byte) => byte.toString(16).padStart(2, '0')).join('')
}
