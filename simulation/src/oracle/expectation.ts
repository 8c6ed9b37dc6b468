// What each call should give. It is worked out from the scenario alone, without Forerun.

import { secondTask, type Call, type ToolPlan } from '../scenario/types.js'
import { wantsApproval } from '../world/approval-rules.js'
import { SCHEMAS, withoutStamps } from '../world/schemas.js'
import { resultOf, type Args } from '../world/steps.js'
import type { World } from '../world/world.js'

/** The result of a call whose turn ends well. */
export interface Expectation {
  /** How far it gets: its arguments fail, it is denied, or its tool starts. */
  fate: 'invalid' | 'denied' | 'runs'
  needsApproval?: boolean
  /** Set if it runs on a person's arguments, which the model is then told. */
  preface?: string
  content?: string
  error?: RegExp
}

const known = new WeakMap<Call, Expectation>()

export function expectationOf(world: World, call: Call): Expectation {
  if (call.tool?.needsApproval === 'in-all') return expect(world, call)
  let expectation = known.get(call)
  if (!expectation) known.set(call, (expectation = expect(world, call)))
  return expectation
}

function expect(world: World, call: Call): Expectation {
  const { host, scenario } = world
  const { kind, text, tool, turn, decision } = call
  const invalid = (error: RegExp): Expectation => ({ fate: 'invalid', error })
  if (kind === 'unknown') return invalid(/no tool named "missing"/)
  if (text.length > (scenario.limits.maxArgumentLength ?? Infinity)) {
    return invalid(call.plain ? /too large/ : /too large|not valid JSON|schema/)
  }
  let raw: Args
  try {
    raw = JSON.parse(text || (turn.ending === 'length' ? '' : '{}')) as Args
  } catch {
    // Text after a whole object is never read if that object breaks the schema.
    return invalid(/}{}?$/.test(text) ? /not valid JSON|schema/ : /not valid JSON|cut off/)
  }
  if (kind === 'inner') {
    const task = String(raw.input)
    const tasks = scenario.inner.secondRun ? [task, secondTask(task)] : [task]
    return { fate: 'runs', content: tasks.map((each) => `Did ${each}.`).join(' ') }
  }
  if (kind === 'own') return { fate: 'runs', content: 'Own result.' }
  if (kind === 'find') {
    return { fate: 'runs', content: JSON.stringify({ found: String(raw.query).split(' ') }) }
  }
  if (!tool) return { fate: 'runs' }

  const args = validate(tool, raw)
  if (typeof args === 'string') return invalid(new RegExp(`schema.*${args}`))
  const asks = tool.needsApproval === 'in-all' ? ruleAsked(world, call) : wantsApproval(tool, args)
  if (!asks) return { fate: 'runs', ...resultOf(tool, args) }
  const denied = (error: RegExp): Expectation => ({ fate: 'denied', needsApproval: true, error })
  const canPause = host.loop !== 'runner' || !turn.outer || !scenario.inner.denies
  if (!canPause && !(scenario.approver && call.asks === 0)) return denied(/denied.*needs approval/)
  if (decision === false) return denied(/denied/)
  if (decision === true) return { fate: 'runs', needsApproval: true, ...resultOf(tool, args) }
  if (!('args' in decision)) return denied(/denied.*not today/)
  const preface = `The call was approved with these arguments instead: ${JSON.stringify(decision.args)}\n`
  const edited = validate(tool, decision.args as Args) as Args
  return { fate: 'runs', needsApproval: true, preface, ...resultOf(tool, edited) }
}

/** What the running total's rule said last. The check `approval` judges whether it was asked in time. */
function ruleAsked(world: World, call: Call): boolean {
  const rulings = world
    .lives()
    .flatMap(([each, until]) => each.rulings.filter(({ at }) => at < until))
  return rulings.findLast((ruling) => ruling.call === call)?.asks ?? false
}

/** The arguments as the tool gets them, or the name of the first field that is wrong. */
function validate({ schema }: ToolPlan, raw: Args): Args | string {
  const parsed = SCHEMAS[schema === 'async' || schema === 'json' ? 'zod' : schema].safeParse(raw)
  if (!parsed.success) return String(parsed.error.issues[0]?.path[0])
  if (schema === 'json') return raw
  // Zod puts a key with an async check last.
  const { q, ...rest } = parsed.data
  return schema === 'async' ? { ...rest, q } : withoutStamps(parsed.data)
}
