// Shows that the simulation can fail. Each fault is put into a bundle of the source, never on disk,
// and the check that stands for the broken promise has to catch it. An argument picks some checks.
import { runBundled, type CheckName, type HostName } from '@forerun/simulation/bundle'

type Fault = [check: CheckName, what: string, file: string, from: string, to: string]

const CALL = 'tool-context/src/call/call.ts'
const SCHEDULE = 'tool-context/src/turn/schedule.ts'
const CALLS = 'runner/src/turn/turn-calls.ts'
const RESUME = 'runner/src/turn/resume-turn.ts'
const CHANGES = 'runner/src/state/changes.ts'
const REPLY = 'runner/src/turn/stream-reply.ts'

// prettier-ignore
const FAULTS: Record<HostName, Fault[]> = {
  engine: [
    ['promise 1', 'an early result is never checked', CALL, 'if (contradiction)', 'if (false)'],
    ['promise 1', '`in` is not noted', 'tool-context/src/arguments/live-view.ts', 'this.#sawPresence(key)', ''],
    ['promise 1', 'a confirmed attempt reruns', CALL, ' && !attempt.isFinal', ''],
    ['promise 1', 'a stale read counts', CALL, 'if (!holds)', 'if (false)'],
    ['promise 2', 'a read overtakes a write', SCHEDULE, 'earlyAllowed &&=', 'earlyAllowed ='],
    ['promise 2', 'a filtered turn confirms', 'tool-context/src/turn/tool-turn.ts', `CONFIRMING = [`, `CONFIRMING = ['filtered', `],
    ['promise 2', 'early.when is not heeded', 'tool-context/src/call/early-gate.ts', 'if (given === true)', 'if (true)'],
    ['promise 3', 'a timeout does not abort', CALL, 'this.#attempt?.abort(error)', ';'],
    ['promise 3', 'a heartbeat hides a hang', 'tool-context/src/call/deadline.ts', 'this.#allowanceMs -= Math.min(spentMs, freeMs)', ''],
    ['promise 5', 'an error hides its cause', 'tool-context/src/turn/call-end.ts', 'fitContent(text, limit)', `'Error.'`],
    ['promise 6', 'late progress is passed on', 'tool-context/src/call/attempt.ts', 'this.#endedAt === undefined ? send', 'true ? send'],
    ['promise 6', 'events overlap', 'tool-context/src/turn/turn-call.ts', 'this.#events.add(() => onEvent(event as ToolTurnEvent, this))', 'Promise.resolve(onEvent(event, this))'],
    ['promise 7', 'a hook error is swallowed', 'hooks/src/dispatch.ts', 'await report(error)', ';'],
    ['head start', 'trigger fields start nothing', CALL, 'return this.#gate.opensOnPartial(this.#arguments)', 'return false'],
  ],
  runner: [
    ['promise 1', 'a second approval undoes an edit', RESUME, '(decision ?? true) === true', 'decision === undefined'],
    ['promise 2', 'an inner call does not wait', CALLS, 'parent.confirmed()', 'undefined'],
    ['promise 2', 'an old approval pays for a new call', 'runner/src/turn/call-ids.ts', 'ledger.callIds.has(id)', 'false'],
    ['promise 3', 'the idle timer is left', 'runner/src/model/read-model.ts', '\n  cancelTimer()', ''],
    ['promise 4', 'results are out of order', CHANGES, 'at + 1 + index', 'at + message.toolCalls.length - index'],
    ['promise 4', 'an error has no history', 'runner/src/drive.ts', 'hide(error, { messages,', 'hide(error, {'],
    ['promise 4', 'a late result is lost', 'runner/src/drive.ts', 'deliverLateResults(run)\n  // The run', '// The run'],
    ['background', 'a call holds its turn too long', CALLS, 'overdue.resolve, afterMs', 'overdue.resolve, afterMs + 10'],
    ['background', 'afterMs is not heeded', CALLS, 'overdue.resolve, afterMs', 'overdue.resolve, 0'],
    ['cut', 'a rejection does not cut', REPLY, 'interrupt.now?.(cut.reason)', ';'],
    ['append only', 'a summary does not last', 'runner/src/turn/plan.ts', 'if (changes?.history)', 'if (changes?.history) changes.messages = changes.history\nif (false)'],
    ['append only', 'the model is polled', 'runner/src/loop.ts', 'await cancellation.unlessStopped(run.nextNews())', ''],
    ['steering', 'a late message is dropped', 'runner/src/scope/inbox.ts', 'return this.take()', 'return []'],
    ['steering', 'a message does not wake wait', 'runner/src/scope/run-scope.ts', 'inbox.onMail = () => this.#wake()', ';'],
    ['guardrails', 'tools start beside the input check', REPLY, 'reply.hold()', '() => {}'],
    ['limits', 'inner agents spend for free', 'runner/src/scope/run-scope.ts', '[this, ...this.ancestors.map(({ run }) => run)]', '[this]'],
    ['limits', 'maxTokens is not heeded', 'runner/src/turn/turn.ts', 'if (limit === undefined) return', 'return'],
    ['who answers', 'a fallback is not named', 'runner/src/fallback-model.ts', 'event.model ?? info', 'undefined'],
    ['model errors', 'a retry comes too soon', 'runner/src/turn/retry.ts', 'Math.max(retryAfterMs,', 'Math.max(0,'],
    ['files', 'a preface drops a file', 'tool-context/src/turn/call-end.ts', '...content]', 'content[0]]'],
    ['partial output', 'prose spoils the answer', 'runner/src/scope/partial-output.ts', '    this.#pieces = []', ''],
  ],
  journal: [
    ['recovery', 'a call is confirmed before it is on record', CALLS, 'const stored = this.#run.commit()', 'const stored = undefined'],
    ['recovery', 'a begun call runs again', RESUME, 'saved.begun && !repeatable', 'false'],
    ['recovery', 'the idempotency key changes', CALLS, '${run.saved.runId}:${turn}', '${run.saved.runId}:${turn}:${resumed}'],
  ],
  'ai-sdk': [
    ['head start', 'the bridge holds the text back', 'ai-sdk/src/bridge/watch-model.ts', 'if (!text || !part.delta) return', 'return'],
  ],
  'openai-agents': [
    ['promise 6', 'a resumed run repeats events', 'openai-agents/src/run-scope.ts', 'resumed: true', 'resumed: false'],
  ],
}

const wanted = process.argv.slice(2)
for (const [host, faults] of Object.entries(FAULTS)) {
  for (const [check, what, file, from, to] of faults) {
    if (wanted.length > 0 && !wanted.includes(check)) continue
    const args = [host, '--check', check, '--count', '3000']
    const { stdout, stderr } = await runBundled(args, { patch: { file, from, to } })
    const seed = /^Seed (\d+) fails/m.exec(stdout)?.[1]
    console.log(`${check}, ${what}: ${seed ? `caught at seed ${seed} on ${host}` : 'NOT CAUGHT'}`)
    if (seed) continue
    console.error(stdout + stderr)
    process.exitCode = 1
  }
}
