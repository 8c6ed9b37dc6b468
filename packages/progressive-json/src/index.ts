export { ProgressiveJsonError, type ProgressiveJsonErrorCode } from './error.js'
export { parseStream, type TextChunks } from './parse-stream.js'
export { createJsonParser, createProgressiveArgParser } from './parser.js'
export type {
  FieldEvent,
  JsonParser,
  JsonPath,
  ProgressiveArgParser,
  ProgressiveArgParserOptions,
  Snapshot,
} from './types.js'
