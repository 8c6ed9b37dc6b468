import { EventType, type AGUIEvent, type Message, type RunAgentInput } from '@ag-ui/core'
import { callsOf } from '../request.js'
import { LEFT_OUT, type Sealed, type Sealer } from './seal.js'

type Settings = Pick<ClientThread, 'sealer' | 'report' | 'outputAsText' | 'maxBodyBytes'>

/** The client's thread, as far as the writers of one response need to know it. */
export class ClientThread {
  /** The page's shared state, as it came with the request. */
  readonly state: unknown
  readonly outputAsText: boolean
  readonly maxBodyBytes: number
  readonly report: (error: unknown) => void
  readonly sealer: Sealer
  readonly messages: Message[]
  /** The call ids that the client has. It would write over a call whose id came again. */
  readonly #usedIds: Set<string>

  constructor(input: RunAgentInput, { sealer, report, outputAsText, maxBodyBytes }: Settings) {
    this.state = input.state
    this.outputAsText = outputAsText
    this.maxBodyBytes = maxBodyBytes
    this.report = report
    this.messages = input.messages
    this.sealer = sealer
    this.#usedIds = new Set(callsOf(input.messages).map(({ id }) => id))
  }

  /** An id for a new call: the run's own, unless the client has that already. */
  newCallId(callId: string): string {
    return this.keepCallId(
      this.#usedIds.has(callId) ? `call_${crypto.randomUUID().slice(-12)}` : callId,
    )
  }

  /** Notes an id that the client has. */
  keepCallId(id: string): string {
    this.#usedIds.add(id)
    return id
  }

  /** The id of each turn that came with the request, and what is sealed on it. */
  async *sealedTurns(): AsyncGenerator<[string, Sealed]> {
    for (const message of this.messages) {
      if (message.role === 'assistant') yield [message.id, await this.sealer.open(message)]
    }
  }

  /** The event that puts data on a message or a call, in place of any that it had. */
  async seal(
    entityId: string,
    data: Sealed,
    subtype: 'message' | 'tool-call' = 'message',
  ): Promise<AGUIEvent> {
    const encryptedValue = await this.sealer.seal(entityId, data)
    return { type: EventType.REASONING_ENCRYPTED_VALUE, subtype, entityId, encryptedValue }
  }

  /** Adds to what was sealed on a message when it came with the request. */
  async *addToSeal(message: Message, data: Sealed): AsyncGenerator<AGUIEvent> {
    const before = await this.sealer.open(message)
    if (!before.refused) yield await this.seal(message.id, { ...before, ...data })
  }

  /** The event that keeps a message out of later histories. */
  leaveOut(entityId: string): AGUIEvent {
    const type = EventType.REASONING_ENCRYPTED_VALUE
    return { type, subtype: 'message', entityId, encryptedValue: LEFT_OUT }
  }
}
