import type { Random } from './random.js'
import { HELD_MS, type Feature, type Step, type ToolPlan } from './types.js'

export const FIELDS = ['q', 'n', 'd', 't', 'body', 'list', 'box']

const EARLY = [false, true, [], ['q'], ['q'], ['q', 'n'], ['t']]
const GUESSES = ['right', 'right', 'right', 'right', 'right if small', 'wrong', 'throws'] as const

export function makeTool(r: Random, features: ReadonlySet<Feature>, index: number): ToolPlan {
  const uses = (feature: Feature, chance: number) => features.has(feature) && r.chance(chance)
  const steps = r.some(0, 6, () => makeStep(r))
  const add = (step: Step) => steps.splice(r.int(steps.length + 1), 0, step)
  const background = uses('background', 0.6) && r.pick([true, { afterMs: r.int(40) }])
  if (background) add({ op: 'sleep', ms: r.int(150) })
  if (uses('journal', 0.7)) add({ op: 'commit' })
  if (uses('revalidate', 0.7)) add({ op: 'peek' })
  if (uses('reject', 0.7)) add({ op: 'reject', waits: r.chance(0.6) })
  if (uses('heartbeat', 0.4)) add({ op: 'heartbeat', ms: r.pick([0, 4, 9]) })
  if (uses('resultLimit', 0.6)) add({ op: 'pad' })
  const expects = uses('expect', 0.8) ? r.pick(GUESSES) : undefined
  if (expects) for (const ms of [HELD_MS + 1, 1 + r.int(150)]) add({ op: 'sleep', ms })

  const when = uses('when', 0.6) ? r.pick(['sync', 'async', 'throws']) : undefined
  const drifts = uses('drift', 0.7)
  const asks =
    drifts ||
    uses('approval', when ? 0.7 : 0.35) ||
    uses('doubleClick', 0.5) ||
    uses('whenIdle', 0.5)
  const sleeps = steps.reduce((sum, step) => sum + (step.op === 'sleep' ? step.ms : 0), 0)
  const endless = steps.some(({ op }) => op === 'hang' || op === 'heartbeat')
  const shows = uses('modelOutput', 0.6) ? r.pick(['text', 'text', 'parts', 'throws']) : undefined
  const plan: ToolPlan = {
    name: `tool${index}`,
    schema: drifts ? 'drifting' : r.pick(['zod', 'zod', 'async', 'cross', 'json']),
    early: when ? ['q'] : r.pick(EARLY),
    when,
    needsApproval: asks && r.pick([true, when ? 'if-risky' : 'if-large']),
    sequential: r.chance(features.has('sequential') ? 0.7 : 0.1),
    // Barely enough for the tool's own work, so any other wait that counted would show.
    timeoutMs: endless || r.chance(0.3) ? sleeps + 2 : undefined,
    background,
    idempotent: r.chance(0.4),
    modelOutput: uses('files', 0.5) ? 'file' : shows,
    expects,
    wrapped: uses('wrap', 0.6),
    generator: r.chance(0.25),
    ignoresSignal: r.chance(0.25),
    steps,
  }
  if (!uses('runningTotal', 0.7)) return plan
  return { ...plan, needsApproval: 'in-all', sequential: true, early: false, when: undefined }
}

function makeStep(r: Random): Step {
  const field = r.pick(FIELDS)
  if (r.chance(0.06)) return r.pick([{ op: 'throw' }, { op: 'hang' }, { op: 'require', field }])
  return r.pick<Step>([
    { op: 'read', field },
    { op: 'read', field: 'q' },
    { op: 'has', field },
    { op: 'field', field },
    { op: r.pick(['spread', 'keys', 'mutate']) },
    { op: 'text', field: r.pick(['body', 'body', 't']) },
    { op: 'items', most: r.pick([1, Infinity]) },
    { op: 'sleep', ms: 1 + r.int(40) },
    { op: 'progress', awaited: r.chance(0.5) },
    { op: 'progress', awaited: true },
    { op: 'commit' },
  ])
}
