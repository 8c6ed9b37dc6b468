import { ModelError, type Json } from '@forerun/runner'
import type { CallWriter, TurnWriter } from '@forerun/runner/adapter'
import type { Block, BlockDelta } from './wire.js'

interface OpenBlock {
  block: Block
  /** Only a `tool_use` has one. The server's own tools stream alike, and must never run here. */
  writer?: CallWriter
  /** The input of a server's tool. */
  json: string
}

/** Passes a turn's content blocks on as they stream, and keeps them for the next request. */
export class Blocks {
  readonly #turn: TurnWriter
  readonly #all: OpenBlock[] = []
  readonly #byIndex = new Map<number | undefined, OpenBlock>()

  constructor(turn: TurnWriter) {
    this.#turn = turn
  }

  get hasCalls(): boolean {
    return this.#all.some(({ writer }) => writer)
  }

  start(index: number | undefined, block: Block): void {
    const open: OpenBlock = { block, json: '' }
    this.#all.push(open)
    this.#byIndex.set(index, open)
    if (block.type === 'text') this.#turn.text(block.text)
    else if (block.type === 'thinking') this.#turn.reasoning(block.thinking)
    else if (block.type === 'tool_use') {
      open.writer = this.#turn.call(block.id, block.name ?? '')
      // `{}` is a placeholder here, but a call made by the server's code comes whole.
      if (Object.keys(block.input ?? {}).length > 0) open.writer.push(block.input)
    }
  }

  add(index: number | undefined, delta: BlockDelta): void {
    const open = this.#byIndex.get(index)
    if (!open) {
      const message = `The model's server sent a delta for block ${String(index)}, which it never started.`
      throw new ModelError('model_protocol', message)
    }
    const { block, writer } = open
    if (delta.type === 'input_json_delta') {
      if (writer) writer.push(delta.partial_json)
      else open.json += delta.partial_json ?? ''
    } else if (delta.type === 'text_delta') {
      block.text = (block.text ?? '') + (delta.text ?? '')
      this.#turn.text(delta.text)
    } else if (delta.type === 'thinking_delta') {
      block.thinking = (block.thinking ?? '') + (delta.thinking ?? '')
      this.#turn.reasoning(delta.thinking)
    } else if (delta.type === 'signature_delta') {
      block.signature = (block.signature ?? '') + (delta.signature ?? '')
    } else if (delta.citation) (block.citations ??= []).push(delta.citation)
  }

  /** The blocks that can go back. After a cut, the API would refuse the unfinished ones. */
  keep(cut: boolean): Block[] {
    const answered = new Set(this.#all.map(({ block }) => block.tool_use_id))
    return this.#all.flatMap(({ block, writer, json }): Block[] => {
      if (writer) {
        const { name, input, ...rest } = block
        return [{ ...rest, id: writer.callId }]
      }
      if (block.type === 'text') return block.text ? [block] : []
      if (block.type === 'thinking') return cut && !block.signature ? [] : [block]
      if (block.type.endsWith('tool_use') && cut && !answered.has(block.id)) return []
      return [json ? { ...block, input: parseInput(json) } : block]
    })
  }
}

function parseInput(json: string): Json {
  try {
    return JSON.parse(json) as Json
  } catch {
    return {}
  }
}
