import { makeArguments, write } from './arguments.js'
import type { Random } from './random.js'
import {
  ANSWER,
  keyOf,
  type Call,
  type Ending,
  type Feature,
  type Piece,
  type ToolPlan,
  type Turn,
  type Written,
} from './types.js'

const BREAKING_OFF: Ending[] = ['error', 'overload', 'silence', 'eof']

/** Writes what the model will say in one scenario. */
export class Script {
  readonly calls = new Map<string, Call>()
  readonly innerTurns = new Map<string, Turn>()
  /** The calls of the outer agent's turns so far. */
  readonly #earlier: Call[] = []
  readonly #r: Random
  readonly #features: ReadonlySet<Feature>
  readonly #tools: ToolPlan[]
  readonly #hostsBackground: boolean

  constructor(r: Random, features: ReadonlySet<Feature>, tools: ToolPlan[], isRunner: boolean) {
    this.#r = r
    this.#features = features
    this.#tools = tools
    this.#hostsBackground = isRunner && tools.some(({ background }) => background)
  }

  turn(ending: Ending, handsOff: boolean): Turn {
    const r = this.#r
    // A fallback model is asked after silence, and must not write the same calls again.
    const failsFirst = this.#uses('retry', ending === 'silence' ? 1 : 0.5)
    const failedTry = failsFirst ? this.#outerTurn('overload', false) : undefined
    const turn = this.#outerTurn(ending, handsOff, r.pick(['', 'Looking.']))
    this.#earlier.push(...turn.calls)
    return Object.assign(turn, { failedTry })
  }

  answer(): Turn {
    const text = this.#features.has('structured') ? JSON.stringify(ANSWER) : 'Done.'
    return this.#turn('stop', text, () => undefined)
  }

  #uses(feature: Feature, chance: number): boolean {
    return this.#features.has(feature) && this.#r.chance(chance)
  }

  #outerTurn(ending: Ending, handsOff: boolean, text = ''): Turn {
    return this.#turn(ending, text, (turn) => {
      const count = 1 + this.#r.int(4)
      const handoffAt = handsOff ? this.#r.int(count) : -1
      for (let at = 0; at < count; at++) {
        if (at === handoffAt) this.#add(turn, 'handoff', 'transfer_to_second', write([]))
        else this.#addAnyCall(turn)
      }
    })
  }

  #addAnyCall(turn: Turn): void {
    const r = this.#r
    const running = this.#hostsBackground ? this.#earlier.filter((c) => c.tool?.background) : []
    if (running.length > 0 && r.chance(0.2)) {
      this.#add(turn, 'wait', 'wait', write(r.chance(0.4) ? [['timeout_seconds', 0.02]] : []))
    } else if (running.length > 0 && r.chance(0.15)) {
      this.#add(turn, 'cancel', 'cancel_call', write([['call_id', r.pick(running).id]]))
    } else if (this.#uses('inner', 0.3)) this.#addInnerCall(turn)
    else if (this.#uses('ownTool', 0.25)) this.#add(turn, 'own', 'own', write([]))
    else this.#addToolCall(turn)
  }

  #addToolCall(turn: Turn): void {
    const tool = this.#uses('unknownTool', 0.15) ? undefined : this.#r.pick(this.#tools)
    const written = makeArguments(this.#r, tool)
    this.#add(turn, tool ? 'tool' : 'unknown', tool?.name ?? 'missing', written).tool = tool
  }

  /** With `input` given twice, an early inner agent begins on a task that does not count. */
  #addInnerCall(turn: Turn): void {
    const { size } = this.innerTurns
    const tasks = this.#r.some(1, this.#r.chance(0.4) ? 2 : 1, (at) => `task${size + at}`)
    const call = this.#add(turn, 'inner', 'inner', write(tasks.map((task) => ['input', task])))
    for (const task of tasks) {
      const counts = task === tasks.at(-1)
      const innerTurn = () =>
        this.#turn('tool-calls', '', (own) => {
          own.outer = { call, counts }
          this.#r.some(1, 2, () => this.#addToolCall(own))
        })
      const secondTry = counts && tasks.length > 1 ? innerTurn() : undefined
      this.innerTurns.set(task, Object.assign(innerTurn(), { secondTry }))
    }
  }

  #add(turn: Turn, kind: Call['kind'], toolName: string, written: Written): Call {
    const r = this.#r
    const isFree = ({ id }: Call) =>
      !this.calls.has(keyOf(id, toolName)) && turn.calls.every((call) => call.id !== id)
    const usedIds =
      !turn.outer && this.#uses('repeatedIds', 0.8) ? this.#earlier.filter(isFree) : []
    const call: Call = {
      text: written.text,
      fields: written.fields,
      plain: written.plain,
      id: usedIds.length > 0 ? r.pick(usedIds).id : `c${this.calls.size}`,
      toolName,
      kind,
      tool: undefined,
      turn,
      decision: this.#uses('edits', 0.4)
        ? { args: { q: 'edited', n: 1 } }
        : r.pick([true, true, true, false, { reason: 'not today' }]),
      asks: r.int(3),
      thinkMs: r.int(30),
    }
    this.calls.set(keyOf(call.id, toolName), call)
    turn.calls.push(call)
    return call
  }

  #turn(ending: Ending, text: string, addCalls: (turn: Turn) => void): Turn {
    const r = this.#r
    const turn: Turn = { calls: [], pieces: [], gaps: [], ending, changeAt: 0 }
    addCalls(turn)
    const last = turn.calls.at(-1)
    if (last && ending === 'length' && r.chance(0.8)) {
      Object.assign(last, { text: last.text.slice(0, r.int(last.text.length)), plain: false })
    }
    const { pieces } = turn
    for (const { delta } of this.#split(text)) pieces.push({ type: 'text', delta })
    const queues = turn.calls.map((call): Piece[] => [
      { type: 'start', call },
      ...this.#split(call.text).map(({ delta, end }) => ({
        type: 'delta' as const,
        call,
        delta,
        end,
      })),
    ])
    if (r.chance(0.1)) interleave(r, queues, pieces)
    else pieces.push(...queues.flat())
    if (BREAKING_OFF.includes(ending)) pieces.length = r.int(pieces.length + 1)
    if (ending === 'overflow') pieces.length = 0
    turn.gaps = [...pieces, ending].map(() => (r.chance(0.3) ? 1 + r.int(14) : 0))
    turn.changeAt = r.int(pieces.length + 1)
    return turn
  }

  #split(text: string): { delta: string; end: number }[] {
    const size = this.#r.pick([3, 9, 9, 25, 25, 1000])
    const pieces = []
    for (let at = 0; at < text.length;) {
      const end = Math.min(text.length, at + 1 + this.#r.int(size))
      pieces.push({ delta: text.slice(at, end), end })
      at = end
    }
    return pieces
  }
}

/** Names all calls first, and then mixes their text. */
function interleave(r: Random, queues: Piece[][], pieces: Piece[]): void {
  for (const queue of queues) pieces.push(...queue.splice(0, 1))
  for (let open; (open = queues.filter((queue) => queue.length > 0)).length > 0;) {
    pieces.push(...r.pick(open).splice(0, 1))
  }
}
