import { ModelError, type JsonObject, type ModelTool } from '@forerun/runner'
import type { CallWriter, ReplyWriter } from '@forerun/runner/adapter'
import type { Schemas } from '../strict/schemas.js'
import type { CallDelta } from './wire.js'

/** A call as the server has told it so far. It has a `writer` once its name is certain. */
export interface Call {
  index: number | undefined
  id: string
  name: string
  waiting: unknown[]
  /** The characters that count against the turn's limit until the call starts. */
  held: number
  writer?: CallWriter
  extraContent?: JsonObject
}

/** Finds the call that each delta belongs to, whatever the server does with indexes, ids and names. */
export class ChatCalls {
  readonly all: Call[] = []
  readonly #byIndex = new Map<number, Call>()
  readonly #byId = new Map<string, Call>()
  readonly #turn: ReplyWriter
  readonly #tools: readonly ModelTool[]
  readonly #schemas: Schemas
  readonly #cumulative: boolean
  readonly #unstarted = new Set<Call>()

  constructor(
    turn: ReplyWriter,
    tools: readonly ModelTool[],
    schemas: Schemas,
    cumulative: boolean,
  ) {
    this.#turn = turn
    this.#tools = tools
    this.#schemas = schemas
    this.#cumulative = cumulative
  }

  add(delta: CallDelta): void {
    if (delta.type && delta.type !== 'function' && !delta.function) {
      const message = `The model made a call of the type "${delta.type}", but tools are functions.`
      throw new ModelError('model_protocol', message, { providerCode: delta.type })
    }
    const call = this.#find(delta) ?? this.#open(delta)
    const piece = delta.function?.arguments
    if (delta.extra_content) {
      this.#turn.length.hold(delta.extra_content)
      Object.assign((call.extraContent ??= {}), delta.extra_content)
    }
    if (call.writer) {
      this.#write(call.writer, piece)
      return
    }

    if (delta.id && !call.id) this.#byId.set((call.id = delta.id), call)
    const name = delta.function?.name ?? ''
    call.name = name.startsWith(call.name) ? name : call.name + name
    if (piece && this.#cumulative) call.waiting = [piece]
    else if (piece) call.waiting.push(piece)
    // A cumulative piece takes the place of the last.
    if (this.#cumulative) call.held = this.#turn.length.hold([call.id, call.name, piece], call.held)
    else call.held += this.#turn.length.hold(piece) + this.#turn.length.hold([delta.id, name])
    if (this.#isNamed(call)) this.#startUpTo(call)
  }

  /** Starts the calls whose name never became certain. The runner tells the model of those. */
  end(): void {
    for (const call of this.#unstarted) if (call.name || call.waiting.length > 0) this.#start(call)
  }

  #find({ index, id, function: fn }: CallDelta): Call | undefined {
    const known = id ? this.#byId.get(id) : undefined
    const indexed = typeof index === 'number'
    // Some servers give every call of a turn the same id, so a named call's index counts for more.
    if (known && (!indexed || known.index === index)) return known
    const call = indexed ? this.#byIndex.get(index) : this.all.at(-1)
    if (!fn?.name) return call ?? known
    if (!call?.name) return call
    if (id) return id === call.id || (!call.id && !call.writer) ? call : undefined
    if (!call.writer || call.id) return call
    // With no ids at all, a call is new if it has another name or begins a second object.
    if (fn.name !== call.name) return undefined
    const begins = typeof fn.arguments === 'string' ? fn.arguments.startsWith('{') : fn.arguments
    return begins && !this.#cumulative && !call.writer.empty && call.writer.whole ? undefined : call
  }

  #open({ index }: CallDelta): Call {
    const call: Call = { index: index ?? undefined, id: '', name: '', waiting: [], held: 0 }
    this.all.push(call)
    this.#unstarted.add(call)
    if (call.index !== undefined) this.#byIndex.set(call.index, call)
    return call
  }

  /** A name may come in pieces, so it is certain only when it cannot grow into another tool's. */
  #isNamed({ name, waiting }: Call): boolean {
    if (!name) return false
    const known = this.#tools.some((tool) => tool.name === name)
    const mayGrow = this.#tools.some((tool) => tool.name !== name && tool.name.startsWith(name))
    return waiting.length > 0 ? known || !mayGrow : known && !mayGrow
  }

  /** Earlier calls start first, to keep the model's order. */
  #startUpTo(last: Call): void {
    for (const call of this.#unstarted) {
      if (call.name) this.#start(call)
      if (call === last) return
    }
  }

  #start(call: Call): void {
    this.#unstarted.delete(call)
    this.#turn.length.add(-call.held)
    const filter = this.#schemas.filter(this.#tools.find((tool) => tool.name === call.name))
    call.writer = this.#turn.call(call.id, call.name, filter)
    for (const piece of call.waiting.splice(0)) this.#write(call.writer, piece)
  }

  #write(writer: CallWriter, piece: unknown): void {
    if (this.#cumulative) writer.set(piece)
    else writer.push(piece)
  }
}
