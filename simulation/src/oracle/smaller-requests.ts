// What the manual says of `compact` and `defer`. Their part in usage and guardrails is with those checks.

import { deepEqual, ok } from 'node:assert/strict'
import { isDeepStrictEqual } from 'node:util'
import type { Message } from '@forerun/runner'
import { isGist } from '../world/gist.js'
import type { World } from '../world/world.js'
import { historiesOf, historyOf, outerRequests, textOf, transcriptOf } from './facts.js'

/** What leaves the history has been read for a summary, and a call that still runs never leaves. */
export function summariesLoseNothing(world: World): void {
  if (!world.scenario.compact || !world.outcome?.messages) return
  const histories = historiesOf(world)
  for (const [index, history] of histories.entries()) {
    const next = histories[index + 1] ?? history
    for (const message of history) {
      if (message.role !== 'tool' || !message.running) continue
      const later = history.slice(history.indexOf(message))
      const hasEnded = later.some((m) => m.role === 'tool' && m.resultOf === message.callId)
      ok(
        hasEnded || holds(next, message),
        `a summary has dropped ${message.callId}, which still ran`,
      )
    }
  }
  const last = histories.at(-1) ?? []
  const read = world
    .lives()
    .flatMap(([{ summaries }]) => summaries.filter(({ end }) => end?.reason === 'stop'))
    .flatMap(transcriptOf)
  for (const message of historyOf(world)) {
    const [text = ''] = textOf(message).split('\n')
    const wasRead = read.some(
      (entry) => entry.from !== 'latest request' && entry.text.includes(text),
    )
    ok(!text || holds(last, message) || (wasRead && last.some(isGist)), `"${text}" is lost`)
  }
  ok(
    !world.heard.stream.some(({ event }) => event.delta?.includes('Gist')),
    'a reader got a summary',
  )
}

/** A deferred tool is in no request until the script has searched for it, and then in every one. */
export function toolsAreOfferedOnceFound(world: World): void {
  const { deferred, turns } = world.scenario
  if (!deferred) return
  for (const { turn, tools = [] } of outerRequests(world)) {
    const at = turns.findIndex((each) => each === turn || each.failedTry === turn)
    const found = turns
      .slice(0, at < 0 ? undefined : at)
      .flatMap(({ calls }) => calls.filter(({ kind }) => kind === 'find'))
      .flatMap(({ fields }) => String(fields[0]?.value).split(' '))
    const offered: string[] = tools
      .map(({ name }) => name)
      .filter((name) => deferred.includes(name))
    deepEqual(
      offered.sort(),
      found.sort(),
      `[${offered.join()}] were on offer, not [${found.join()}]`,
    )
  }
}

function holds(history: readonly Message[], message: Message): boolean {
  return history.some((each) => isDeepStrictEqual(each, message))
}
