import type { Schedule } from '../turn/schedule.js'
import type { Stage } from '../turn/stage.js'

/**
 * Keeps every later call from starting, until the returned function is called. To the schedule it
 * is a `sequential` call that has not ended.
 */
export function hold(schedule: Schedule): () => void {
  const barrier = { stage: 'running' as Stage, sequential: true, earliness: 'early' as const }
  schedule.add(barrier)
  return () => {
    barrier.stage = 'ended'
    schedule.update(barrier)
  }
}
