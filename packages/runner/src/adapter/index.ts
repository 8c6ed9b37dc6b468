export { lateResults, runningResult } from '../background/messages.js'
export type { CallWriter, TextFilter } from './call-writer.js'
export { declineGuesses } from './decline-guesses.js'
export { toolChoiceFor } from './tool-choice.js'
export { streamError } from './failures.js'
export { finishReason, type FinishDetails } from './finish-reason.js'
export { judgeFailure, type FailedResponse, type FailureVerdict } from './judge-failure.js'
export { TurnLength } from './turn-length.js'
export { portableHistory, type HistoryOptions } from './history.js'
export { originOf, providerDataOf, type Origin } from './provider-data.js'
export { AnswerText } from './answer-text.js'
export { inlineImage } from './fit-content.js'
export { withoutKeys } from './redact.js'
export {
  adaptToServer,
  NO_REASONING,
  type CacheControl,
  type FormOptions,
  type RequestForm,
} from './request-form.js'
export { oncePerSnapshot, WireForms } from './snapshot.js'
export type { PortableResult, PortableTurn } from './portable-turn.js'
export type { CreateParser } from './response-reader.js'
export { convertSchemas, portableSchema } from './schemas.js'
export { streamTurn, type StreamTurnOptions } from './stream-turn.js'
export type { TurnDecoder } from './turn-decoder.js'
export type { ReplyWriter } from './reply-writer.js'
export { dropStaleThinking, type ModelStream, type StaleThinkingOptions } from './bound-thinking.js'
export { modelFamily, type ModelFamily } from './model-family.js'
export { answerResults, isLateTurn } from './turn-order.js'
export { wellFormed } from './well-formed.js'
export { runEndOf, withSignal } from '../model/run-end.js'
