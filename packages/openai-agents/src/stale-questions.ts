// A call that was only put off runs without a decision, so the SDK keeps its question among the
// state's items. If the same response pauses again, the SDK cannot read that state back.

import type { RunState } from '@openai/agents'
import type { AnyAgent } from './bridged-tool.js'
import { interruptionsIn, type Saved } from './saved-state.js'

type State = RunState<unknown, AnyAgent>

/** An item of a state, live or saved. */
interface Item {
  type: string
  rawItem: {
    type?: string | undefined
    callId?: string | null | undefined
    id?: string | undefined
  }
}

/** Mends a run's own state, before the app can save it. */
export function dropStaleQuestions(state: State): void {
  const stale = staleAmong(state._generatedItems, state.getInterruptions())
  // A session remembers how many of the items it has stored.
  state.rewindTurnPersistence(countBefore(state._currentTurnPersistedItemCount, stale))
  state._generatedItems = state._generatedItems.filter((_, at) => !stale.includes(at))
}

/** Mends the states of `asTool` agents, before the SDK reads them. It keeps those only as text. */
export function dropStaleInnerQuestions({ _pendingAgentToolRuns: inner }: State): void {
  for (const [key, text] of inner) inner.set(key, mended(text))
}

function mended(text: string): string {
  const saved = JSON.parse(text) as Saved
  const { generatedItems, pendingAgentToolRuns: inner } = saved
  for (const [key, each] of Object.entries(inner)) inner[key] = mended(each)

  const stale = staleAmong(generatedItems, interruptionsIn(saved))
  saved.generatedItems = generatedItems.filter((_, at) => !stale.includes(at))

  // A saved state points to its items by position.
  const moved = (at: number) => at - countBefore(at, stale)
  saved.currentTurnPersistedItemCount &&= moved(saved.currentTurnPersistedItemCount)
  const own = saved.currentResponseGeneratedItemOwnership
  if (own) {
    own.generatedItemStartIndex = moved(own.generatedItemStartIndex)
    own.generatedItemEndIndexExclusive = moved(own.generatedItemEndIndexExclusive)
    own.interruptionGeneratedItemIndexes = own.interruptionGeneratedItemIndexes.map(moved)
  }
  for (const { invocations } of saved.completedToolInvocationEvidence ?? []) {
    for (const { items } of Object.values(invocations)) {
      for (const [place, reference] of items.entries()) {
        if (!('generatedItemIndex' in reference)) continue
        const at = reference.generatedItemIndex
        const item = stale.includes(at) && generatedItems[at]
        items[place] = item ? { item } : { generatedItemIndex: moved(at) }
      }
    }
  }
  return JSON.stringify(saved)
}

/** The positions of the questions whose calls have ended, in a state that is paused. */
function staleAmong(items: Item[], interruptions: Item[]): number[] {
  const open = new Set(interruptions.map(callIdOf))
  if (open.size === 0) return []
  const ended = new Set(items.filter(({ type }) => type === 'tool_call_output_item').map(callIdOf))
  const isStale = (item: Item) =>
    item.type === 'tool_approval_item' && ended.has(callIdOf(item)) && !open.has(callIdOf(item))
  return items.flatMap((item, at) => (isStale(item) ? at : []))
}

function countBefore(end: number, positions: number[]): number {
  return positions.filter((at) => at < end).length
}

function callIdOf({ rawItem }: Item): string | undefined {
  return rawItem.callId ?? rawItem.id
}
