/** Sends each call's progress at a bounded rate. `Key` names a call. */
export interface ProgressThrottle<Key, Update> {
  /** Sends an update now, or keeps it in place of the one that waits. */
  push(call: Key, update: Update): void
  /** Sends what waits, and forgets the call. Do this before you send its end, or a question. */
  flush(call: Key): void
  /** Drops what waits, as after a discard. Without a call, it drops all, as when a reader has left. */
  drop(call?: Key): void
}

/** Between two updates of a call there is at least this long, which the eye takes for live. */
const MIN_GAP_MS = 100
/** After a large update the gap is longer, so that a call costs at most 64,000 characters a second. */
const CHARACTERS_PER_MS = 64
/** However large the updates are, the page does not seem to hang. */
const MAX_GAP_MS = 5000

interface Gap<Update> {
  timer: ReturnType<typeof setTimeout>
  waiting?: { update: Update }
}

/**
 * Bounds what progress costs on its way to a page, where each update replaces the one before. A
 * call's first update is sent at once, later ones give way to the latest, and the last always arrives.
 */
export function throttleProgress<Key, Update>(
  send: (update: Update, call: Key) => void,
): ProgressThrottle<Key, Update> {
  const gaps = new Map<Key, Gap<Update>>()

  function push(call: Key, update: Update): void {
    const gap = gaps.get(call)
    if (gap) {
      gap.waiting = { update }
      return
    }
    const timer = setTimeout(() => {
      const waiting = endGap(call)
      if (waiting) push(call, waiting.update)
    }, gapAfter(update))
    gaps.set(call, { timer })
    send(update, call)
  }

  function endGap(call: Key): Gap<Update>['waiting'] {
    const gap = gaps.get(call)
    clearTimeout(gap?.timer)
    gaps.delete(call)
    return gap?.waiting
  }

  return {
    push,
    flush(call) {
      const waiting = endGap(call)
      if (waiting) send(waiting.update, call)
    },
    drop(call) {
      for (const each of call === undefined ? gaps.keys() : [call]) endGap(each)
    },
  }
}

function gapAfter(update: unknown): number {
  try {
    const gap = JSON.stringify([update]).length / CHARACTERS_PER_MS
    return Math.min(MAX_GAP_MS, Math.max(MIN_GAP_MS, gap))
  } catch {
    // What to do with an update that is not JSON is up to the sender.
    return MIN_GAP_MS
  }
}
