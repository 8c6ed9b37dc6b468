import { deepEqual, equal, ok } from 'node:assert/strict'
import type { ForerunError, Message } from '@forerun/runner'
import type { ThreadEvent, ThreadState } from '@forerun/threads'
import type { World } from '../world/world.js'
import { effectAt, inputsIn, nameOf, wasRefused } from './facts.js'

/** The thread comes to rest, and stays so when a machine that was lost comes back. */
export function noThreadIsStuck(world: World): void {
  const { outcome, thread } = world
  ok(outcome && outcome.status !== 'stuck', 'the thread is stuck')
  equal(thread?.state?.status, 'idle')
  deepEqual(thread.state.messages, outcome.messages, 'an idle thread has changed')
  deepEqual(
    world.lives().flatMap(([{ unhandled }]) => unhandled),
    [],
  )
  const ofRuns = /^(model_|limit_exceeded|max_turns|no_answer|callback_failed)/
  const errors = thread.errors.filter((error) => !ofRuns.test((error as ForerunError).code))
  deepEqual(errors, [])
}

/** No message is lost or stored twice, no decision counts twice, and no write is doubled. */
export function everythingCountsOnce(world: World): void {
  const { thread, outcome, lost } = world
  const stored = inputsIn(outcome?.messages ?? [])
  for (const said of ['go', ...world.lives().flatMap(([each]) => each.said)]) {
    const times = stored.filter((text) => text === said).length
    ok(
      times === 1 || (times === 0 && wasRefused(world, said)),
      `"${said}" is stored ${times} times`,
    )
  }
  ok(
    thread?.counted.every((count) => count < 2),
    'two decisions on one question counted',
  )
  // Also what the lost machine has done since.
  for (const first of lost?.world.attempts.filter((each) => effectAt(each) < Infinity) ?? []) {
    const { call, tool, ctx } = first
    for (const again of world.attempts.filter((each) => each.call === call)) {
      ok(tool.idempotent, `${nameOf(call)} took effect, and ran again`)
      equal(again.ctx.idempotencyKey, ctx.idempotencyKey)
    }
  }
}

/** A page that applies its events, whenever it came and however slow it is, ends with `read()`. */
export function watchersAddUp({ thread }: World): void {
  if (!thread?.state) return
  for (const events of thread.watchers) {
    deepEqual(pageAfter(events), pageOf(thread.state))
    checkDeltas(events)
    checkEnds(events)
  }
}

function pageOf({ messages, details, pending, status, usage, agent, lastRun }: ThreadState) {
  const entries = details.map((each, at) => [each.id, { ...each, message: messages[at] }] as const)
  return { messages: new Map(entries), pending, status, usage, agent, lastRun }
}

function pageAfter([snapshot, ...events]: ThreadEvent[]) {
  ok(snapshot?.type === 'snapshot', 'the first event is no snapshot')
  const page = pageOf(snapshot)
  for (const event of events) {
    const { type, ...fields } = event
    if (event.type === 'message') page.messages.set(event.id, fields as typeof event)
    else if (event.type === 'message-removed') page.messages.delete(event.id)
    else if (type === 'status') Object.assign(page, { lastRun: undefined }, fields)
    else if (type === 'pending') Object.assign(page, fields)
  }
  return page
}

/** The text that has streamed is that of its message, or is taken back. */
function checkDeltas(events: ThreadEvent[]): void {
  const texts = new Map<string, string>()
  const stored = new Set<string>()
  const contentOf = (message: Message | undefined) =>
    message?.role === 'assistant' ? message.content : ''
  for (const event of events) {
    if (event.type === 'snapshot') {
      for (const [at, { id }] of event.details.entries()) {
        texts.set(id, contentOf(event.messages[at]))
        stored.add(id)
      }
      if (event.reply) texts.set(event.reply.messageId, event.reply.text)
    } else if (event.type === 'text-delta' && !event.parentCallId) {
      texts.set(event.messageId, (texts.get(event.messageId) ?? '') + event.delta)
    } else if (event.type === 'reply-discard') texts.delete(event.messageId)
    else if (event.type === 'message' && !event.fromRunner) {
      equal(texts.get(event.id) ?? '', contentOf(event.message), 'the deltas are not the message')
      stored.add(event.id)
    }
  }
  for (const [id, text] of texts)
    ok(stored.has(id) || !text, `"${text}" has streamed, and is in no message`)
}

/** No call is left spinning on a page. */
function checkEnds(events: ThreadEvent[]): void {
  let open: { messageId: string; callId: string }[] = []
  for (const event of events) {
    if (event.type === 'snapshot') open = event.calls.filter(({ end }) => !end)
    else if (event.type === 'tool-call-start' || event.type === 'tool-start') open.push(event)
    else if (event.type === 'reply-discard' || event.type === 'tool-end') {
      const isOver = (call: (typeof open)[number]) =>
        call.messageId === event.messageId && (!('callId' in event) || call.callId === event.callId)
      open = open.filter((call) => !isOver(call))
    }
  }
  deepEqual(open, [], 'a call has no end')
}
