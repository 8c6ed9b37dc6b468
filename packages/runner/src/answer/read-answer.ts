import { ForerunError, type Tool } from '@forerun/tool-context'
import { toolsOf } from '../agent/offered-tools.js'
import { withFindableTools } from '../defer/defer.js'
import { OutputError } from '../errors.js'
import { askPrepareTurn } from '../prepare/prepare-turn.js'
import type { RunScope } from '../scope/run-scope.js'
import { openTurnOf } from '../state/lookups.js'
import { isCallAsText } from './call-as-text.js'
import { compileOutput, parseOutput } from './output.js'

/** A reply without calls that is no answer. `advice` is what to tell the model about it. */
export interface BadAnswer {
  error: ForerunError
  advice: string
}

/** What a reply without calls amounts to. */
export type Answer = { output: unknown; error?: undefined } | BadAnswer

const lastRead = new WeakMap<RunScope, { turn: number; answer: Promise<Answer> }>()

/** Reads the open turn as an answer. It does so once, so that no transform runs twice. */
export function readAnswer(run: RunScope): Promise<Answer> {
  const turn = run.record.turns.length
  const last = lastRead.get(run)
  const answer = last?.turn === turn ? last.answer : read(run)
  lastRead.set(run, { turn, answer })
  return run.cancellation.unlessStopped(answer)
}

async function read(run: RunScope): Promise<Answer> {
  const { agent } = run
  const text = openTurnOf(run.saved).message.content
  const noAnswer = (what: string, advice: string) => ({
    error: new ForerunError(
      'no_answer',
      `Agent "${agent.name}" gave no answer: its model ${what}.`,
    ),
    advice,
  })
  if (text.trim() === '') {
    return noAnswer('replied with nothing', 'Your last reply was empty. Give your answer now.')
  }
  const schema = compileOutput(agent)
  const parsed = schema && (await parseOutput(agent, schema, text))
  if (parsed && !(parsed instanceof OutputError)) return parsed

  if (isCallAsText(text, withFindableTools(await offeredTools(run)))) {
    return noAnswer(
      'wrote a tool call as text',
      'You wrote a tool call as text, so it did not run. Make it as a real tool call, or give your answer.',
    )
  }
  if (!parsed) return { output: text }
  const advice = `${parsed.message}\nAnswer again, with only a JSON object that fits the schema.`
  return { error: parsed, advice }
}

/** The tools of the open turn. After a crash, only `prepareTurn` knows those that it gave. */
async function offeredTools(run: RunScope): Promise<readonly Tool[]> {
  const { turn, record } = run
  if (turn?.number === record.turns.length) return turn.options.tools
  const { at, preparedTools } = openTurnOf(run.saved)
  const messages = record.messages.slice(0, at)
  return toolsOf(
    run,
    preparedTools ? await askPrepareTurn(run, record.turns.length, messages) : undefined,
  )
}
