export type {
  Cassette,
  RecordedError,
  RecordedEvent,
  RecordedRequest,
  RecordedTurn,
} from './cassette.js'
export { readCassette } from './read-cassette.js'
export { recordModel, type RecordingModel } from './record.js'
export { replayModel, type ReplayOptions } from './replay.js'
