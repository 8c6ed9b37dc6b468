// Tells a question when the whole run has nothing left to do but wait for answers. A server can
// then let the run pause, and need not hold it in memory until somebody decides.

import { deferred, startTimer, type ScheduledCall } from '@forerun/tool-context/internal'
import { isWaitTool } from '../background/tools.js'
import { innerRunsOf } from '../inner/inner-runs.js'
import type { RunScope } from '../scope/run-scope.js'

/** Looking now and then is far simpler than hearing of each change in each inner run. */
const LOOK_EVERY_MS = 25

/** Gives `when`, which resolves once the outermost run is idle, and `stop`, which ends the watch. */
export function watchIdle(run: RunScope): { when: () => Promise<undefined>; stop: () => void } {
  const idle = deferred<undefined>()
  let stopTimer: (() => void) | undefined
  const lookLater = () => {
    stopTimer = startTimer(() => {
      if (isIdle(run.ancestors.at(-1)?.run ?? run)) idle.resolve(undefined)
      else lookLater()
    }, LOOK_EVERY_MS)
  }
  return {
    when() {
      if (!stopTimer) lookLater()
      return idle.promise
    },
    stop() {
      stopTimer?.()
      stopTimer = () => undefined
    },
  }
}

function isIdle(run: RunScope): boolean {
  const { waitsForCalls, turn, background } = run
  return waitsForCalls && ![...(turn?.calls ?? []), ...background.running].some(isWorking)
}

function isWorking(call: ScheduledCall): boolean {
  if (call.stage !== 'running' || isWaitTool(call.tool)) return call.stage === 'ending'
  const inner = innerRunsOf(call)?.filter(({ isOver }) => !isOver) ?? []
  return inner.length === 0 || !inner.every(({ run }) => isIdle(run))
}
