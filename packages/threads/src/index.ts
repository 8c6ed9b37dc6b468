export type { ContextSource, ThreadsOptions, ThreadsSettings } from './options.js'
export { memoryStore } from './store/memory.js'
export type {
  Item,
  ItemRange,
  Lease,
  StoredThread,
  ThreadKey,
  ThreadStore,
  ThreadWrite,
} from './store/store.js'
export type { TableOptions } from './store/tables.js'
export type { Thread } from './thread.js'
export { createThreads, type Threads, type ThreadSummary } from './threads.js'
export type {
  CallEnding,
  CallRef,
  LiveCall,
  MessageDetails,
  Question,
  ReplySoFar,
  RunEnding,
  ThreadEvent,
  ThreadSnapshot,
  ThreadState,
  ThreadStatus,
} from './types.js'
