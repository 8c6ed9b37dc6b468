const { AsyncLocalStorage } = process.getBuiltinModule('node:async_hooks')

/**
 * The SDK tells a model nothing of its run, so the run travels with the async context. Read it with
 * `currentRun` or `listeningRun`: naming their types here would make an import circle.
 */
export const runStorage = new AsyncLocalStorage<unknown>()

/** Runs code of the app's, so that a run which it starts is not taken for the current one. */
export function outsideRun<T>(work: () => T): T {
  return runStorage.run(undefined, work)
}
