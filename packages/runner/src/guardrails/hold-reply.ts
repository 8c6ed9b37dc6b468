import { ForerunError } from '@forerun/tool-context'
import type { ModelReading, ReplyPiece } from '../model/read-model.js'
import type { RunScope } from '../scope/run-scope.js'

/**
 * Keeps a reply from `take` while input checks run beside the model, so that no tool starts and no
 * text goes out. If they do not pass, it stops the model, and `failure` gives why.
 */
export function holdUntilChecked(
  { saved }: RunScope,
  reading: ModelReading,
  checked: Promise<void>,
  take: (piece: ReplyPiece) => void,
): { add: (piece: ReplyPiece) => void; failure: Promise<ForerunError | undefined> } {
  const held: ReplyPiece[] = []
  let isReleased = false

  async function release(): Promise<ForerunError | undefined> {
    try {
      await checked
      if (saved.refusal) {
        throw new ForerunError('aborted', `An input guardrail refused: ${saved.refusal.reason}`)
      }
      isReleased = true
      for (const piece of held.splice(0)) take(piece)
      return undefined
    } catch (error) {
      reading.fail(error as ForerunError)
      return error as ForerunError
    }
  }

  return { add: (piece) => (isReleased ? take(piece) : void held.push(piece)), failure: release() }
}
