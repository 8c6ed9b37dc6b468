import { makeArguments, write } from './arguments.js'
import type { Random } from './random.js'
import {
  ANSWER,
  keyOf,
  MISSING,
  secondTask,
  type Call,
  type Ending,
  type Feature,
  type InnerPlan,
  type Piece,
  type ToolPlan,
  type Turn,
  type Written,
} from './types.js'

const BREAKING_OFF: Ending[] = ['error', 'overload', 'silence', 'eof']
const HTTP_ERRORS: Ending[] = ['overflow', 'turned-away', 'gateway']
/** The failures after which a fallback model is asked. The runner itself retries only the first. */
const PASSING: Ending[] = ['overload', 'overload', 'silence', 'turned-away', 'gateway']
const NON_ANSWERS = [
  '',
  ' \n',
  '<tool_call>{"name":"tool0","arguments":{}}</tool_call>',
  'tool0(q="x")',
]

/** What a script is written for. */
interface Cast {
  features: ReadonlySet<Feature>
  tools: ToolPlan[]
  inner: InnerPlan
  /** Whether the host offers `wait` and `cancel_call`. */
  controlsBackground: boolean
}

/** Writes what the model will say in one scenario. */
export class Script {
  readonly calls = new Map<string, Call>()
  readonly innerTurns = new Map<string, Turn>()
  /** The calls of the outer agent's turns so far. */
  readonly #earlier: Call[] = []
  readonly #r: Random
  readonly #cast: Cast
  #handoffs = 0

  constructor(r: Random, cast: Cast) {
    this.#r = r
    this.#cast = cast
  }

  turn(ending: Ending): Turn {
    const failedTry = this.#failedTry(ending)
    const turn = this.#outerTurn(ending, this.#uses('handoff', 0.6))
    this.#earlier.push(...turn.calls)
    return Object.assign(turn, { failedTry })
  }

  /** Puts a search for each deferred tool before the first turn that calls it. */
  withSearches(turns: Turn[], deferred: string[]): Turn[] {
    const unfound = new Set(deferred)
    return turns.flatMap((turn) => {
      const calls = [...turn.calls, ...(turn.failedTry?.calls ?? [])]
      const wanted = [...unfound].filter((name) => calls.some((call) => call.toolName === name))
      if (wanted.length === 0) return turn
      for (const name of wanted) unfound.delete(name)
      const search = this.#turn('tool-calls', this.#prose(), (own) => {
        this.#add(own, 'find', 'find_tools', write([['query', wanted.join(' ')]]))
      })
      return [search, turn]
    })
  }

  answer(): Turn {
    return this.#turn(
      'stop',
      this.#cast.features.has('structured') ? JSON.stringify(ANSWER) : 'Done.',
    )
  }

  nonAnswer(): Turn {
    return this.#turn('stop', this.#r.pick(NON_ANSWERS))
  }

  #uses(feature: Feature, chance: number): boolean {
    return this.#cast.features.has(feature) && this.#r.chance(chance)
  }

  #failedTry(ending: Ending): Turn | undefined {
    // After each summary, a fallback's first model would write the same calls again.
    if (ending === 'overflow' && this.#cast.features.has('compact')) return undefined
    // The backup is asked after silence, and must not write the same calls as the first model.
    if (this.#uses('fallback', ending === 'silence' ? 1 : 0.6)) {
      return this.#outerTurn(this.#r.pick(PASSING), false)
    }
    // A first turn has nothing to summarise, and a fallback's first model would overflow for ever.
    const mayOverflow = this.#earlier.length > 0 && !this.#cast.features.has('fallback')
    if (mayOverflow && this.#uses('compact', 0.4)) return this.#turn('overflow', '')
    return this.#uses('retry', 0.5) ? this.#outerTurn('overload', false) : undefined
  }

  #prose(): string {
    return this.#uses('guardrails', 0.4) ? 'Secret.' : this.#r.pick(['', 'Looking.'])
  }

  #outerTurn(ending: Ending, handsOff: boolean): Turn {
    return this.#turn(ending, this.#prose(), (turn) => {
      const count = 1 + this.#r.int(4)
      const handoffAt = handsOff ? this.#r.int(count) : -1
      for (let at = 0; at < count; at++) {
        if (at === handoffAt) this.#addHandoff(turn)
        else this.#addAnyCall(turn)
      }
    })
  }

  #addHandoff(turn: Turn): void {
    const to = this.#handoffs++ % 2 === 0 ? 'second' : 'first'
    this.#add(turn, 'handoff', `transfer_to_${to}`, write([]))
  }

  #addAnyCall(turn: Turn): void {
    const r = this.#r
    const before = this.#cast.controlsBackground ? [...this.#earlier, ...turn.calls] : []
    const running = before.filter(({ background }) => background)
    if (running.length > 0 && r.chance(0.2)) {
      this.#add(turn, 'wait', 'wait', write(r.chance(0.4) ? [['timeout_seconds', 0.02]] : []))
    } else if (running.length > 0 && r.chance(0.12)) {
      this.#add(turn, 'cancel', 'cancel_call', write([['call_id', r.pick(running).id]]))
    } else if (this.#uses('inner', 0.3)) this.#addInnerCall(turn)
    else if (this.#uses('ownTool', 0.25)) this.#add(turn, 'own', 'own', write([]))
    else this.#addToolCall(turn)
  }

  #addToolCall(turn: Turn): void {
    const tool = this.#uses('unknownTool', 0.15) ? undefined : this.#r.pick(this.#cast.tools)
    const written = makeArguments(this.#r, tool)
    const call = this.#add(turn, tool ? 'tool' : 'unknown', tool?.name ?? MISSING, written)
    if (tool)
      Object.assign(call, { tool, sequential: tool.sequential, background: !!tool.background })
  }

  /** With `input` given twice, an early inner agent begins on a task that does not count. */
  #addInnerCall(turn: Turn): void {
    const { size } = this.innerTurns
    const tasks = this.#r.some(1, this.#r.chance(0.4) ? 2 : 1, (at) => `task${size + at}`)
    const call = this.#add(turn, 'inner', 'inner', write(tasks.map((task) => ['input', task])))
    const { sequential, background, secondRun } = this.#cast.inner
    Object.assign(call, { sequential, background })
    for (const task of tasks) {
      const outer = { call, counts: task === tasks.at(-1) }
      for (const each of secondRun ? [task, secondTask(task)] : [task]) {
        const secondTry = outer.counts && tasks.length > 1 ? this.#innerTurn(outer) : undefined
        this.innerTurns.set(each, Object.assign(this.#innerTurn(outer), { secondTry }))
      }
    }
  }

  /** If it has no calls, the inner agent answers at once. */
  #innerTurn(outer: Turn['outer']): Turn {
    return this.#turn('tool-calls', this.#prose(), (turn) => {
      turn.outer = outer
      this.#r.some(this.#r.chance(0.2) ? 0 : 1, 2, () => this.#addToolCall(turn))
    })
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
      sequential: false,
      background: false,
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

  #turn(ending: Ending, text: string, addCalls?: (turn: Turn) => void): Turn {
    const r = this.#r
    const turn: Turn = { calls: [], pieces: [], gaps: [], atOnce: 0, ending, changeAt: 0 }
    addCalls?.(turn)
    const last = turn.calls.at(-1)
    if (last && ending === 'length' && r.chance(0.8)) {
      Object.assign(last, { text: last.text.slice(0, r.int(last.text.length)), plain: false })
    }
    const { pieces } = turn
    if (this.#uses('guardrails', 0.2)) {
      pieces.push({ type: 'text', delta: r.pick(['Hm.', 'Secret thought.']), isReasoning: true })
    }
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
    if (HTTP_ERRORS.includes(ending)) pieces.length = 0
    if (this.#uses('expect', 0.8)) turn.atOnce = r.pick([r.int(pieces.length + 1), Infinity])
    turn.gaps = [...pieces, ending].map((_, at) =>
      at >= turn.atOnce && r.chance(0.3) ? 1 + r.int(14) : 0,
    )
    turn.changeAt = r.int(pieces.length + 1)
    return turn
  }

  #split(text: string): { delta: string; end: number }[] {
    const size = this.#r.pick([1, 3, 9, 9, 9, 25, 25, 25, 1000, 1000])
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
