export {
  useThread,
  type ThreadChat,
  type ThreadControls,
  type UseThreadOptions,
} from './use-thread.js'
