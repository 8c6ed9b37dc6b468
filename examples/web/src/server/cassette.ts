import { isDeepStrictEqual } from 'node:util'
import { readCassette, replayModel, type Cassette, type RecordedTurn } from '@forerun/replay'
import { ForerunError, type Model } from '@forerun/runner'
import { scriptedModel } from '@forerun/runner/testing'
import type { Backend } from './backend.js'
import { standIn, textOf, withEnd } from './stand-ins.js'
import { inForeground, tools as ownTools } from './tools.js'

/** Plays the first run of a cassette. It throws a `ForerunError` for one that cannot be played. */
export function cassetteBackend(text: string): Backend {
  // A parser's complaint helps with a damaged cassette, but would only quote any other file.
  if (!text.includes('"forerun-cassette"')) {
    throw new ForerunError('invalid_cassette', 'It is not a cassette. Save cassette makes one.')
  }
  const cassette = readCassette(text)
  const [first] = cassette.turns
  if (!first) throw new ForerunError('invalid_cassette', 'The cassette holds no turns.')
  const turns = firstRun(first, cassette.turns).map(withEnd)

  const offered = new Map(turns.flatMap(({ request }) => request.tools).map((t) => [t.name, t]))
  const tools = Array.from(offered.values(), ({ name, schema }) => {
    const own = ownTools.find((t) => t.name === name && isDeepStrictEqual(t.jsonSchema, schema))
    return own ?? standIn(name, Object.keys(schema.properties ?? {})[0], turns)
  })
  const standIns = tools.filter((tool) => !ownTools.includes(tool)).map(({ name }) => name)
  const calls = turns.flatMap(({ events }) => events).filter((e) => e.type === 'tool-call-start')
  // A stand-in has taken the name of the tool with which the model waits.
  const playing = standIns.includes('wait') ? tools.map(inForeground) : tools
  return {
    setup: {
      kind: 'cassette',
      model: cassette.modelId ?? 'unnamed model',
      prompt: textOf(first.request.messages.findLast(({ role }) => role === 'user')) ?? '',
      standIns,
      background: playing
        .filter((tool) => tool.background && calls.some(({ toolName }) => toolName === tool.name))
        .map(({ name }) => name),
      recordedOk: turns.slice(1).map((next) => outcomesBefore(next, standIns)),
    },
    tools: playing,
    model: () => player({ ...cassette, turns }),
    // After the recorded turns, at most one wait for each call, and the last words.
    maxTurns: turns.length + calls.length + 1,
  }
}

/** Plays the recorded turns. If the run needs more, it waits for its calls and says that it is over. */
function player(cassette: Cassette): Model {
  // By order, because instructions, results and approvals may differ from the recorded ones.
  const recorded = replayModel(cassette, { match: 'order' })
  const afterwards = scriptedModel(({ messages }) => {
    const results = messages.filter((message) => message.role === 'tool')
    const hasEnded = (callId: string) => results.some(({ resultOf }) => resultOf === callId)
    return results.some(({ running, callId }) => running && !hasEnded(callId))
      ? { toolCalls: [{ toolName: 'wait' }] }
      : '(The recording ends here.)'
  })
  let asked = 0
  return {
    ...recorded,
    stream: (request) => (asked++ < cassette.turns.length ? recorded : afterwards).stream(request),
  }
}

/** Leaves out the turns of inner agents and of other runs, and tries that were retried. */
function firstRun(first: RecordedTurn, all: RecordedTurn[]): RecordedTurn[] {
  const turns = [first]
  let last = first
  for (const turn of all.slice(1)) {
    const [before, now] = [last.request.messages, turn.request.messages]
    if (!isDeepStrictEqual(now[0], before[0])) continue
    const finished = last.events.some(({ type }) => type === 'finish')
    if (!finished && now.length === before.length) turns.pop()
    else if (now.length <= before.length || now.at(-1)?.role !== 'tool') continue
    turns.push((last = turn))
  }
  return turns
}

/** Whether each call of the turn before succeeded. A stand-in cannot differ from the recording. */
function outcomesBefore({ request: { messages } }: RecordedTurn, standIns: string[]) {
  return messages
    .slice(messages.findLastIndex(({ role }) => role === 'assistant'))
    .filter((message) => message.role === 'tool')
    .map(({ toolName, isError }) => (standIns.includes(toolName) ? null : !isError))
}
