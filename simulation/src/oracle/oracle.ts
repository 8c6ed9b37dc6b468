import type { World } from '../world/world.js'
import { idleMeansIdle, whatWasShownRunsOnce } from './approval.js'
import { backgroundCallsFreeTheModel } from './background.js'
import { completedHasAnAnswer, everyEndingCanGoOn } from './endings.js'
import { mayHaveRunAgain, titleOf, type Twins } from './facts.js'
import { inputIsCheckedFirst, textIsCheckedFirst } from './guardrails.js'
import { guessesChangeNothing, rightGuessesCount } from './guesses.js'
import { nothingHoldsUpACall, rejectionsCut, textIsLive, toolsStartEarly } from './head-start.js'
import { historyIsAlwaysValid, historyIsOnlyAppendedTo } from './history.js'
import { theModelIsTold } from './model-is-told.js'
import { nothingIsLeftRunning } from './nothing-left.js'
import { observersCannotBreakARun, progressIsLiveAndOrdered } from './observers.js'
import { concurrencyIsLimited, sequentialCallsNeverOverlap } from './order.js'
import { recoveryRepeatsNothing } from './recovery.js'
import { modelErrorsAreHeeded, unreadTriesAreRepeated } from './retries.js'
import {
  filesStayWhole,
  limitsHold,
  noMessageIsLost,
  partialOutputGrows,
  theRightOneAnswers,
} from './runner-features.js'
import { sameResultAsWaiting } from './same-result.js'
import { summariesLoseNothing, toolsAreOfferedOnceFound } from './smaller-requests.js'
import { everythingCountsOnce, noThreadIsStuck, watchersAddUp } from './threads.js'
import { nothingUnconfirmedTakesEffect } from './unconfirmed.js'
import { everyRequestCounts } from './usage.js'

type Check = (world: World, twins: Twins) => void

const ON_EVERY_HOST = {
  'promise 1': sameResultAsWaiting,
  'promise 2': nothingUnconfirmedTakesEffect,
  'promise 3': nothingIsLeftRunning,
  'promise 4': historyIsAlwaysValid,
  'promise 5': theModelIsTold,
  'promise 6': progressIsLiveAndOrdered,
  'promise 7': observersCannotBreakARun,
  'head start': toolsStartEarly,
  approval: whatWasShownRunsOnce,
  sequential: sequentialCallsNeverOverlap,
  concurrency: concurrencyIsLimited,
}

/** A sequel has no script of its own to be held to, so only these judge it. */
const ALSO_ON_A_SEQUEL = {
  'input checks': inputIsCheckedFirst,
  'output checks': textIsCheckedFirst,
  answer: completedHasAnAnswer,
  'going on': everyEndingCanGoOn,
}

const ON_THE_RUNNER = {
  ...ON_EVERY_HOST,
  ...ALSO_ON_A_SEQUEL,
  usage: everyRequestCounts,
  idle: idleMeansIdle,
  'no delay': nothingHoldsUpACall,
  'live text': textIsLive,
  retries: unreadTriesAreRepeated,
  background: backgroundCallsFreeTheModel,
  cut: rejectionsCut,
  'append only': historyIsOnlyAppendedTo,
  steering: noMessageIsLost,
  limits: limitsHold,
  'who answers': theRightOneAnswers,
  'model errors': modelErrorsAreHeeded,
  files: filesStayWhole,
  'partial output': partialOutputGrows,
  guesses: guessesChangeNothing,
  'right guesses': rightGuessesCount,
  recovery: recoveryRepeatsNothing,
  summaries: summariesLoseNothing,
  'deferred tools': toolsAreOfferedOnceFound,
}

/** These hold however many runs a thread has had. */
const ON_ANY_THREAD = {
  'input checks': inputIsCheckedFirst,
  'output checks': textIsCheckedFirst,
  'no stuck thread': noThreadIsStuck,
  once: everythingCountsOnce,
  watchers: watchersAddUp,
}

/** Left out are the checks of times, and of what only a run's own stream, result or error shows. */
const ON_ONE_RUN_OF_A_THREAD = {
  ...ON_ANY_THREAD,
  'promise 1': sameResultAsWaiting,
  'promise 2': nothingUnconfirmedTakesEffect,
  'promise 4': historyIsAlwaysValid,
  'promise 5': theModelIsTold,
  approval: whatWasShownRunsOnce,
  sequential: sequentialCallsNeverOverlap,
  concurrency: concurrencyIsLimited,
  answer: completedHasAnAnswer,
  usage: everyRequestCounts,
  'who answers': theRightOneAnswers,
  files: filesStayWhole,
}

const ALL = { ...ON_THE_RUNNER, ...ON_ANY_THREAD }
export type CheckName = keyof typeof ALL
export const CHECK_NAMES = Object.keys(ALL) as CheckName[]

/** Gives a line for each check that a played world fails. */
export function judge(world: World, only: CheckName | undefined, twins: Twins = {}): string[] {
  return Object.entries(checksFor(world)).flatMap(([name, check]) => {
    if (only && name !== only) return []
    try {
      check(world, twins)
      return []
    } catch (error) {
      return `[${name}] ${titleOf(world)}: ${(error as Error).message}`
    }
  })
}

function checksFor(world: World): Record<string, Check> {
  const { host, after, thread } = world
  if (thread && after) return { ...ALSO_ON_A_SEQUEL, ...ON_ANY_THREAD }
  // A message that a run has not taken begins another, which the script does not foresee.
  if (thread) return mayHaveRunAgain(world) ? ON_ANY_THREAD : ON_ONE_RUN_OF_A_THREAD
  if (after) return ALSO_ON_A_SEQUEL
  return host.loop === 'runner' ? ON_THE_RUNNER : ON_EVERY_HOST
}
