// Where a call stands in its turn. This is the one state that the schedule and the hosts read.
//
//   open ─(execute)→ queued ⇄ asking ─→ pending ─(execute again)→ queued
//                      ├─→ blocked ─(execute again)→ queued
//                      └─→ running ─→ ending ─→ ended
//
// Any stage can lead to `ending`, when the call fails, or to `set-aside`, when the run pauses.

export type Stage =
  /** The model may still be writing it. An early attempt may run. */
  | 'open'
  /** It is being executed, and waits for its checks, for earlier calls or for a place. */
  | 'queued'
  /** Somebody is being asked to approve it. */
  | 'asking'
  /** It needs an approval that nobody has given. */
  | 'pending'
  /** It has to follow a call that is pending. */
  | 'blocked'
  /** It has its place, and is confirmed or about to be. */
  | 'running'
  /** Its outcome is being turned into a result for the model. */
  | 'ending'
  | 'ended'
  /** It was let go without an end, for a resumed run to take up. */
  | 'set-aside'

/** Whether nothing more happens to a call until somebody decides. */
export function awaitsDecision(stage: Stage): boolean {
  return stage === 'pending' || stage === 'blocked' || stage === 'set-aside'
}

/** Whether the host has yet to execute or end a call. */
export function awaitsHost(stage: Stage): boolean {
  return stage === 'open' || stage === 'pending' || stage === 'blocked'
}
