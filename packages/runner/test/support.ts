import { setImmediate } from 'node:timers/promises'
import { z } from 'zod'
import { defineAgent, defineTool } from '@forerun/runner'
import { scriptedModel } from '@forerun/runner/testing'

/** Lets everything that can happen without time passing happen. */
export const settle = () => setImmediate()
export const never = () => new Promise(() => undefined)

export function gate() {
  let open
  const opened = new Promise((resolve) => (open = resolve))
  return { opened, open }
}

export async function collect(iterable) {
  const all = []
  for await (const item of iterable) all.push(item)
  return all
}

const schema = z.object({ q: z.string().optional(), limit: z.number().optional() })

export const tool = (name, execute = () => `${name} done`, options = {}) =>
  defineTool({ name, schema, execute, ...options })
export const agentOf = (turns, tools = [], options = {}) =>
  defineAgent({ name: 'main', model: scriptedModel(turns), tools, ...options })

/** A turn that calls each tool, with the tool's name as the call's id. */
export const calls = (...names) => ({
  toolCalls: names.map((toolName) => ({ toolName, callId: toolName })),
})

export const start = (callId, toolName = callId) => ({ type: 'tool-call-start', callId, toolName })
export const delta = (callId, text) => ({ type: 'tool-call-delta', callId, delta: text })
export const whole = (callId) => [start(callId), delta(callId, '{}')]
export const finish = (reason = 'tool-calls') => ({ type: 'finish', reason })

export const resultsOf = ({ messages }) =>
  messages.filter(({ role }) => role === 'tool').map(({ content }) => content)
export const failure = (promise) =>
  promise.then(
    () => Promise.reject(new Error('It did not fail.')),
    (error) => error,
  )

export const text = (delta) => ({ type: 'text-delta', delta })
export const thought = (delta) => ({ type: 'reasoning-delta', delta })

/** A turn with one call, which has the tool's name as its id. */
export const callWith = (toolName, args) => ({ toolCalls: [{ toolName, callId: toolName, args }] })

/** A script that goes by the history, so that any number of runs and resumes can play it. */
export const byTurn =
  (...turns) =>
  ({ messages }) => {
    const isModels = ({ role }, at) => role === 'assistant' && !messages[at + 1]?.resultOf
    return turns[messages.filter(isModels).length] ?? turns.at(-1)
  }

export const throughJson = (value) => JSON.parse(JSON.stringify(value))

/** A journal in memory. Like a table with a unique key, it takes each `seq` once. */
export function store(entries = []) {
  const journal = (entry) => {
    if (entries.some(({ seq }) => seq === entry.seq)) throw new Error(`seq ${entry.seq} is taken`)
    entries.push(throughJson(entry))
  }
  return { entries, journal }
}

/** The text that a reader of these events would show. */
export const shownText = (events, type = 'text-delta') =>
  events.flatMap((event) => (event.type === type ? event.delta : [])).join('')
