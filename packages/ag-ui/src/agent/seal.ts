import type { ContentPart, Json, Message, ToolMessage, UserMessage } from '@forerun/runner'

/** What a message holds that a client may neither read nor change. It may only gain optional fields. */
export interface Sealed {
  /** Adapters send it to the provider as it is, so a forged one could hold a system message. */
  providerData?: Json | undefined
  /** The run's id of each call that the client knows by another: `[client's, run's]`. */
  callIds?: [string, string][] | undefined
  /** The model's id of each call that the run knows by another: `[run's, model's]`. */
  modelCallIds?: [string, string][] | undefined
  /** On an answer that did not fit its schema: what the runner then told the model. */
  repair?: UserMessage | undefined
  /** On a turn: the history that takes the place of all messages before it. */
  history?: Message[] | undefined
  /** On a turn: the parts of the history that a model's server has refused. */
  refusedParts?: RefusedPart[] | undefined
  /** On a message that stays out of the history, as when a guardrail has refused it. */
  refused?: true | undefined
  /** On a user's message that has passed the input checks: the digest of its content. */
  passed?: string | undefined
  /** On a user's message whose request the model's server refused. */
  filesRefused?: true | undefined
  /** On a result: what the model was told of a failed call. */
  error?: ToolMessage['content'] | undefined
  /** On a call that went to the background. */
  late?: LatePlace | undefined
  /** On a call that had yet to run when its run paused. */
  pause?: { key: string; expiresAt: number } | undefined
}

/** `[the digest of a part, its refusedBy]` */
export type RefusedPart = [string, NonNullable<ContentPart['refusedBy']>]

/** Where a background call's result stands in the history. */
export interface LatePlace {
  /** The id of the thread's message that it follows. Without `batch`, it follows the rest of that run too. */
  after: string
  /** Once the model has it: results with one number came together, and a lower number came first. */
  batch?: number
  /** Once the model has it: the id of the `wait` call that it answers. */
  waitId?: string
}

const PREFIX = 'forerun1.'
const IV_BYTES = 12

/** Stands for a sealed `{ refused: true }`. It needs no key, so it outlives a change of secret. */
export const LEFT_OUT = `${PREFIX}left-out`

/** Makes the key for a secret, or a random one. */
export async function makeKey(secret: string | undefined): Promise<CryptoKey> {
  const bytes = secret
    ? await crypto.subtle.digest('SHA-256', utf8(PREFIX + secret))
    : crypto.getRandomValues(new Uint8Array(32))
  return crypto.subtle.importKey('raw', bytes, 'AES-GCM', false, ['encrypt', 'decrypt'])
}

/** Encrypts what rides on a message, so that it opens only on that message and for that user. */
export class Sealer {
  readonly #key: CryptoKey
  readonly #userId: string

  constructor(key: CryptoKey, userId: string) {
    this.#key = key
    this.#userId = userId
  }

  async seal(messageId: string, data: Sealed): Promise<string> {
    const iv = crypto.getRandomValues(new Uint8Array(IV_BYTES))
    const plain = utf8(JSON.stringify(data))
    const cipher = await crypto.subtle.encrypt(this.#params(messageId, iv), this.#key, plain)
    let binary = String.fromCharCode(...iv)
    for (const byte of new Uint8Array(cipher)) binary += String.fromCharCode(byte)
    return PREFIX + btoa(binary)
  }

  /** A value that does not open counts as absent, so a thread outlives a change of secret. */
  async open(message: { id: string; encryptedValue?: string | undefined }): Promise<Sealed> {
    if (message.encryptedValue === LEFT_OUT) return { refused: true }
    if (!message.encryptedValue?.startsWith(PREFIX)) return {}
    try {
      const binary = atob(message.encryptedValue.slice(PREFIX.length))
      const bytes = new Uint8Array(binary.length).map((_, at) => binary.charCodeAt(at))
      const params = this.#params(message.id, bytes.slice(0, IV_BYTES))
      const plain = await crypto.subtle.decrypt(params, this.#key, bytes.subarray(IV_BYTES))
      return JSON.parse(new TextDecoder().decode(plain)) as Sealed
    } catch {
      return {}
    }
  }

  #params(messageId: string, iv: Uint8Array<ArrayBuffer>): AesGcmParams {
    return { name: 'AES-GCM', iv, additionalData: utf8(JSON.stringify([this.#userId, messageId])) }
  }
}

/** A short, fixed-length name for a value, which does not give the value away. */
export async function digest(value: Json): Promise<string> {
  const bytes = new Uint8Array(await crypto.subtle.digest('SHA-256', utf8(JSON.stringify(value))))
  return Array.from(bytes, (byte) => byte.toString(16).padStart(2, '0')).join('')
}

function utf8(text: string): Uint8Array<ArrayBuffer> {
  return new TextEncoder().encode(text)
}
