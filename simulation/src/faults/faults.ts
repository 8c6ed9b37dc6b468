// The faults that `npm run test:faults` plants. In each quoted piece of code, the part between
// « and » is replaced.

import type { CheckName } from '../oracle/oracle.js'
import type { Feature } from '../scenario/types.js'
import type { HostName } from '../simulate.js'

export interface Fault {
  host: HostName
  /** The check that has to catch it. */
  check: CheckName
  what: string
  code: string
  becomes: string
  /** What every seed gets, so that one of the first reaches the fault. */
  features: Feature[]
}

type Row = [check: CheckName, what: string, code: string, becomes: string, ...features: Feature[]]

// prettier-ignore
const BY_HOST: Record<HostName, Row[]> = {
  engine: [
    ['promise 1', 'an early result is never checked', 'if («contradiction») this.#dropAttempt(contradiction)', 'false'],
    ['promise 1', '`in` is not noted', 'has: (target, key) => { «this.#sawPresence(key)»', ''],
    ['promise 1', 'a confirmed attempt reruns', 'attempt.beganPartial && «!attempt.isFinal»', 'true'],
    ['promise 1', 'a stale read counts', 'if («!holds») this.#dropAttempt(', 'false', 'revalidate'],
    ['promise 2', 'a read overtakes a write', 'return «earlier.areAllEarly» && !mustWait(', 'true'],
    ['promise 2', 'a filtered turn confirms', `GOOD_ENDINGS: readonly string[] = [«'stop'»,`, `'stop', 'filtered'`],
    ['promise 2', 'early.when is not heeded', 'if («given === true») asked.accepted = true', 'true', 'when'],
    ['promise 3', 'a timeout does not abort', '«this.#attempt?.abort(error)» this.#end(', ''],
    ['promise 3', 'a heartbeat hides a hang', 'this.#allowanceMs -= «Math.min(spentMs, freeMs)»', '0', 'heartbeat'],
    ['promise 5', 'an error hides its cause', 'const content = withPreface(call.preface, «text») const message', `'Error.'`],
    ['promise 6', 'late progress is passed on', 'sendProgress: (data) => { if («this.#endedAt !== undefined»)', 'false'],
    ['promise 6', 'events overlap', 'return «this.afterEvents(() => onEvent(event as ToolTurnEvent, this))»', 'Promise.resolve(onEvent(event, this))'],
    ['promise 7', 'a hook error is swallowed', 'for (const error of errors) «await report(error)»', ';'],
    ['head start', 'trigger fields start nothing', 'return «this.#gate.opensOnPartial(this.#arguments)»', 'false'],
    ['approval', 'a rule is asked too soon', '«let question» = await decideUpFront(', 'await call.current.check(); let question', 'runningTotal'],
  ],
  runner: [
    ['promise 1', 'a second approval undoes an edit', '&& «(given ?? true) === true»', 'given === undefined', 'approval', 'edits', 'sequential'],
    ['promise 2', 'an inner call does not wait', 'await «run.parent.confirmed()»', 'undefined', 'inner'],
    ['promise 2', 'an old approval pays for a new call', '? «run.ledger.callIds.has(id)»', 'false', 'approval', 'repeatedIds'],
    ['promise 3', 'the idle timer is left', `this.#state = 'over' «this.#stopTimer?.()»`, ''],
    ['promise 4', 'results are out of order', 'place: «at + 1 + (message.toolCalls ?? []).indexOf(written)»', 'at + message.toolCalls.length - message.toolCalls.indexOf(written)'],
    ['promise 4', 'an error has no history', 'attachHidden(error, { messages: «withoutUncheckedText(run)»', 'undefined'],
    ['promise 4', 'a late result is lost', '«deliverLateResults(run)» // The run has its error', '', 'background', 'abort'],
    ['background', 'a call holds its turn too long', 'startTimer(overdue.resolve, background === true ? «0»', '10', 'background'],
    ['background', 'afterMs is not heeded', 'background === true ? 0 : «background.afterMs»)', '0', 'background'],
    ['cut', 'a rejection does not cut', '< MAX_CUTS_IN_A_ROW) «reading.cut()»', ';', 'reject'],
    ['append only', 'a summary does not last', 'if (changes?.history) «{»', '{ changes.messages = changes.history } if (false) {', 'prepareTurn'],
    ['append only', 'the model is polled', 'return («await waitForNews(run)») ?', 'true', 'background'],
    ['steering', 'a late message is dropped', 'this.#closed = true return «this.take()»', '[]', 'steer'],
    ['steering', 'a message does not wake wait', 'inbox.onMail = () => «this.changes.wake()»', '{}', 'steer', 'background'],
    ['limits', 'maxTokens is not heeded', 'if («hasTokensLeft(run)») return const limit', 'true', 'budget'],
    ['who answers', 'a fallback is not named', 'model: «event.model ?? info» }', 'undefined', 'fallback'],
    ['model errors', 'a retry comes too soon', 'return Math.max(«retryAfterMs», FIRST_WAIT_MS', '0', 'retry'],
    ['retries', 'text that was read is tried again', '|| («wasRead» && !retryAfterText)', 'false', 'retry'],
    ['retries', 'no backup is asked after silence', `if (why instanceof ModelError && «goesOn(why)»)`, `why.code !== 'model_stream_idle' && goesOn(why)`, 'fallback'],
    ['files', 'a preface drops a file', 'text: preface }, «...content»]', 'content[0]', 'files', 'background'],
    ['partial output', 'the answer stops growing', 'run.partialOutput?.update(«this.#parser», this.#mark)', '{ snapshot: () => (this.stuck ??= { answer: 42 }) }', 'structured'],
    ['input checks', 'a request goes out before the checks', 'return «mustWait» ? checkInput(run)', 'false', 'guardrails'],
    ['input checks', 'tools start beside the checks', 'let isReleased = «false»', 'true', 'guardrails'],
    ['input checks', 'a text file is not checked', `const parts = «fitFiles({ role: 'tool', content })»`, 'content', 'guardrails', 'files'],
    ['output checks', 'text streams unchecked', 'this.live = run.events && «!holdsTextBack(run)»', 'true', 'guardrails'],
    ['output checks', 'a handoff ends the checks', 'first === agent ? [first] : «[first, agent]»', '[agent]', 'guardrails', 'handoff'],
    ['output checks', 'an error holds unchecked text', 'attachHidden(error, { messages: «withoutUncheckedText(run)»', '[...record.messages, ...run.brokenTurn]', 'guardrails', 'abort'],
    ['live text', 'streamUnchecked is not heeded', 'return «!guardrails?.streamUnchecked»', 'true', 'guardrails'],
    ['no delay', 'calls wait for the output checks', '«await settleCalls(turn)» } finally', 'await textDelivered; await settleCalls(turn)', 'guardrails'],
    ['no delay', 'wait needs a place', 'overtakes: «isBackgroundControl»,', 'undefined', 'background'],
    ['approval', 'a changed default runs unseen', '|| «wasShown(now.value, open.shown, written.args)»', 'true', 'drift'],
    ['approval', 'a state is resumed twice', 'if («!run.ledger.isGuardedByStore») reserveCalls(', 'false', 'doubleClick'],
    ['idle', 'a working call counts as idle', 'return waitsForCalls && «![»', 'true || ![', 'whenIdle'],
    ['sequential', 'each turn has a lock of its own', 'sequentialLock: «run.sequentialLock», overtakes', 'new run.sequentialLock.constructor(1)', 'sequential', 'background'],
    ['sequential', 'an inner agent has a lock of its own', 'events: outer.events, sequentialLock: «innerLockOf(call)»', 'undefined', 'sequential', 'inner'],
    ['promise 3', 'an inner call waits for its own ancestor', 'if («!call.sequential») return call.turn.options.sequentialLock', 'true', 'sequential', 'inner'],
    ['concurrency', 'background calls take no place', 'places: «run.places»,', 'run.places && new run.places.constructor(run.options.maxConcurrentTools)', 'background'],
    ['usage', 'a failed request is free', 'if («ending.unsent || wasTurnedAway(ending.error)») return undefined', 'true', 'fallback'],
    ['usage', 'a request that was turned away counts', 'if (ending.unsent || «wasTurnedAway(ending.error)») return undefined', 'false'],
    ['usage', 'inner agents spend for free', 'for (const outer of «run.ancestors») outer.run.ledger.apply(', '[]', 'inner'],
    ['usage', 'usageByModel misses tokens', 'addUsage(«entryOf(totals.usageByModel, model).usage», usage)', '{}'],
    ['answer', 'a call as text is an answer', 'if («isCallAsText(text, withFindableTools(await offeredTools(run)))») {', 'false', 'noAnswer'],
    ['guesses', 'a guess counts though the user has spoken', '!request.failure && «sameJson(messages, realMessages)»', 'true', 'expect', 'steer'],
    ['guesses', 'a guess calls a function of the app again', '«const plan» = given ?? planWithoutAsking(run)', 'await run.options.prepareTurn?.({ messages: [] }); const plan', 'expect', 'prepareTurn'],
    ['right guesses', 'a right guess is dropped', 'const isWrong = «!sameJson(message, guesses.get(call.callId))»', 'true', 'expect'],
    ['usage', 'a wrong guess is free', 'const { usage } = «countRequest(run, request, request.drop())»', 'request.drop()', 'expect'],
    ['going on', 'a broken turn is left without results', 'run.brokenTurn = [reply.toMessage(), ...«ends».map(', '[]'],
    ['going on', "an error's state is damaged", 'state: «ledger.snapshot()», }) }', '{ ...ledger.snapshot(), openTurn: { waiting: [{}] } }'],
    ['summaries', 'a summary drops a call that still runs', 'for (const id of [«...background.map(({ callId }) => callId),» ...lateIds])', '', 'compact', 'background'],
    ['summaries', 'a summary skips a message', 'summariser.summarise(«split.older», split.task)', 'split.older.slice(0, -1)', 'compact'],
    ['input checks', 'a summary does not wait for the input checks', '«await checkInput(run)» if (run.saved.refusal) return this.#overflows = 0', '', 'compact', 'guardrails', 'steer'],
    ['usage', 'a summary is free', '«countRequest(run, { model: this.#model, request }, ending)» if (usage) addToTotals(', '{}', 'compact'],
    ['deferred tools', 'a tool is offered before it is found', 'deferred.filter(({ name }) => «found.has(name)»)', 'true', 'defer'],
    ['deferred tools', 'a summary forgets what was found', 'if («found.size > foundBefore») kept.add(result)', 'false', 'compact', 'defer'],
  ],
  journal: [
    ['recovery', 'a call is confirmed before it is on record', 'const stored = «run.save()» if (!call.tool.background)', 'undefined'],
    ['recovery', 'a begun call runs again', 'return «open.begun && !isRepeatable» ?', 'false'],
    ['recovery', 'the idempotency key changes', 'idempotencyScope: `${run.saved.runId}:${«number»}`', '[number, resumed]'],
  ],
  threads: [
    ['no stuck thread', 'nobody takes up a lost run', 'const isLost = «head.run?.claim !== undefined» &&', 'false', 'crash'],
    ['no stuck thread', 'a machine that comes back writes on', 'if («run?.claim === this.id») return change(draft, run)', '(draft.head.run ??= { ...this.latest.head.run, claim: this.id, spent: [] })', 'crash'],
    ['once', 'a message that is sent again is stored again', '«draft.put(sent, true)»', '', 'crash'],
    ['once', 'a second click counts', '«.filter(({ decision }) => decision === undefined)» .map(({ asked', '', 'approval'],
    ['once', 'a takeover repeats a write', 'return «open.begun && !isRepeatable» ?', 'false', 'crash'],
    ['watchers', 'a page keeps the text of a lost try', `if («!isUntold») this.#events.push({ type: 'reply-discard'`, 'false', 'retry'],
    ['output checks', 'a thread stores unchecked text', `if (message.role !== 'assistant' || «!isHeld») return message`, 'true', 'guardrails'],
  ],
  'ai-sdk': [
    ['head start', 'the bridge holds the text back', '«turn.push(part.id, part.delta)»', ''],
  ],
  'openai-agents': [
    ['promise 6', 'a resumed run repeats events', `!(«options.resumed» && type === 'tool-field')`, 'false', 'approval'],
  ],
}

export const FAULTS: Fault[] = Object.entries(BY_HOST).flatMap(([host, rows]) =>
  rows.map(([check, what, code, becomes, ...features]) => ({
    host: host as HostName,
    check,
    what,
    code,
    becomes,
    features,
  })),
)
