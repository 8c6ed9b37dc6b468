export { ProgressiveJsonError, type ProgressiveJsonErrorCode } from './error.js'
export { createProgressiveArgParser } from './parser.js'
export type {
  FieldEvent,
  JsonPath,
  ProgressiveArgParser,
  ProgressiveArgParserOptions,
} from './types.js'
