/** Calls back once, and returns the undo. The timer does not keep the process alive. */
export function startTimeout(callback: () => void, ms: number): () => void {
  const timer: unknown = setTimeout(callback, ms)
  ;(timer as { unref?: () => void }).unref?.()
  return () => clearTimeout(timer as number)
}

/** Does `work`, which must not reject, again and again with a pause between. It returns the undo. */
export function startInterval(
  work: () => Promise<void>,
  ms: number,
  { keepsAlive = false } = {},
): () => void {
  let isStopped = false
  let stopTimer: () => void
  const next = () => {
    if (isStopped) return
    const tick = () => void work().then(next)
    if (!keepsAlive) return void (stopTimer = startTimeout(tick, ms))
    const timer = setTimeout(tick, ms)
    stopTimer = () => clearTimeout(timer)
  }
  next()
  return () => {
    isStopped = true
    stopTimer()
  }
}

/** Resolves after `ms`. */
export function wait(ms: number): Promise<void> {
  return new Promise((resolve) => setTimeout(resolve, ms))
}
