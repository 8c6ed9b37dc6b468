import { ModelError, type Json } from '@forerun/runner'
import type { CallWriter, ReplyWriter } from '@forerun/runner/adapter'
import type { Block, BlockDelta } from './wire.js'

/** How far a turn got: to its end, to a limit or a refusal, or to the middle of its stream. */
export type TurnState = 'whole' | 'stopped' | 'streaming'

interface OpenBlock {
  block: Block
  /** Only a `tool_use` has one. The server's own tools stream alike, and must never run here. */
  writer?: CallWriter
  /** The input of a server's tool. */
  json: string
  stopped: boolean
  /** The type of a delta that was not understood, which leaves the block incomplete. */
  unread?: string
}

/** Passes a turn's content blocks on as they stream, and keeps them for the next request. */
export class Blocks {
  readonly #turn: ReplyWriter
  readonly #all: OpenBlock[] = []
  readonly #byIndex = new Map<number | undefined, OpenBlock>()
  readonly #isStructured: boolean

  constructor(turn: ReplyWriter, isStructured: boolean) {
    this.#turn = turn
    this.#isStructured = isStructured
  }

  get hasCalls(): boolean {
    return this.#all.some(({ writer }) => writer)
  }

  /** Whether the current message has a block. */
  get begun(): boolean {
    return this.#byIndex.size > 0
  }

  /** Each message of a turn numbers its blocks from the start. */
  nextMessage(): void {
    this.#byIndex.clear()
  }

  start(index: number | undefined, block: Block): void {
    if (block.type === 'tool_use' && block.id && this.#byIndex.get(index)?.block.id === block.id) {
      throw protocolError(`started the call ${block.id} twice`)
    }
    // The next model would make the calls again, and those of the one that declined must not run.
    if (block.type === 'fallback' && this.hasCalls) {
      throw protocolError('changed to a fallback model after a call had begun')
    }
    // Citations split one text into blocks, but a text after a server's tool is another message.
    if (this.#isStructured && block.type === 'text' && this.#all.at(-1)?.block.type !== 'text') {
      this.#turn.answer.nextMessage(false)
    }
    const open: OpenBlock = { block, json: '', stopped: false }
    this.#all.push(open)
    this.#byIndex.set(index, open)
    if (block.type === 'tool_use') {
      const { id, name = '', input, ...rest } = block
      this.#turn.length.hold(rest)
      open.writer = this.#turn.call(id, name)
      // `{}` is a placeholder here, but a call made by the server's code comes whole.
      if (Object.keys(input ?? {}).length > 0) open.writer.push(input)
      return
    }
    const text = block.type === 'text' ? block.text : undefined
    const thinking = block.type === 'thinking' ? block.thinking : undefined
    this.#turn.text(text)
    this.#turn.reasoning(thinking)
    this.#turn.length.hold(block, (text ?? thinking)?.length)
  }

  add(index: number | undefined, delta: BlockDelta): void {
    const open = this.#byIndex.get(index)
    if (!open)
      throw protocolError(`sent a delta for block ${String(index)}, which it never started`)
    const { block, writer } = open
    if (delta.type === 'input_json_delta') {
      if (writer) writer.push(delta.partial_json)
      else open.json += this.#held(delta.partial_json ?? '')
    } else if (delta.type === 'text_delta') {
      block.text = (block.text ?? '') + (delta.text ?? '')
      this.#turn.text(delta.text)
    } else if (delta.type === 'thinking_delta') {
      block.thinking = (block.thinking ?? '') + (delta.thinking ?? '')
      this.#turn.reasoning(delta.thinking)
    } else if (delta.type === 'signature_delta') {
      block.signature = (block.signature ?? '') + this.#held(delta.signature ?? '')
    } else if (delta.type === 'compaction_delta') {
      // It holds the block's final values, and not a piece of them.
      const { type, ...values } = delta
      Object.assign(block, this.#held(values))
    } else if (delta.citation) (block.citations ??= []).push(this.#held(delta.citation))
    else if (delta.type) {
      open.unread ??= this.#held(delta.type)
      // It may have been a part of the arguments.
      if (writer) throw unreadError(delta.type)
    }
  }

  stop(index: number | undefined): void {
    const open = this.#byIndex.get(index)
    if (open) open.stopped = true
  }

  /** Throws if a delta was not understood. For an empty turn, whose answer it may have been. */
  refuseUnread(): void {
    for (const { unread } of this.#all) if (unread) throw unreadError(unread)
  }

  /** The blocks that can go back. The API would refuse unfinished ones, and half of a pair. */
  keep(state: TurnState): Block[] {
    const last = this.#all.at(-1)
    const forms = this.#all.map((open) =>
      toKept(open, state, state !== 'streaming' || open.stopped || open !== last),
    )
    const lost = this.#all.filter((_open, at) => !forms[at]).map(({ block }) => block)
    const lostUses = new Set(lost.map(({ id }) => id))
    const lostResults = new Set(lost.map(({ tool_use_id }) => tool_use_id))
    const kept = forms.filter((block) => block !== undefined)
    const answered = new Set(kept.map(({ tool_use_id }) => tool_use_id))
    return kept.filter(({ type, id, tool_use_id }) => {
      if (tool_use_id) return !lostUses.has(tool_use_id)
      if (!type.endsWith('_tool_use')) return true
      return answered.has(id) || (state === 'whole' && !(id && lostResults.has(id)))
    })
  }

  #held<Value>(value: Value): Value {
    this.#turn.length.hold(value)
    return value
  }
}

function toKept(open: OpenBlock, state: TurnState, ended: boolean): Block | undefined {
  const { block, writer, json, unread } = open
  if (writer) {
    const { name, input, ...rest } = block
    return { ...rest, id: writer.callId }
  }
  if (block.type === 'text') return block.text ? block : undefined
  if (unread || !ended || typeof block.type !== 'string') return undefined
  if (block.type === 'thinking' && state !== 'whole' && !block.signature) return undefined
  if (block.type === 'compaction' && !block.content && !block.encrypted_content) return undefined
  try {
    return json ? { ...block, input: JSON.parse(json) as Json } : block
  } catch {
    return { ...block, input: {} }
  }
}

function protocolError(what: string, providerCode?: string): ModelError {
  return new ModelError('model_protocol', `The model's server ${what}.`, { providerCode })
}

function unreadError(type: string): ModelError {
  return protocolError(`sent a delta of the unknown type "${type}"`, type)
}
