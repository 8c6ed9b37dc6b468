import type { Interrupt, ResumeEntry } from '@ag-ui/core'
import type { Decision, PendingCall } from '@forerun/runner'
import { RequestError } from '@forerun/runner/http'
import { z } from 'zod'

const Answer = z.object({
  approved: z.boolean(),
  reason: z.unknown().optional(),
  editedArgs: z.unknown().optional(),
  args: z.unknown().optional(),
})

/** What an interrupt says of the call that it asks about. */
export function questionAbout(
  { toolName, args }: Pick<PendingCall, 'toolName' | 'args'>,
  isEditable: boolean,
): Omit<Interrupt, 'id'> {
  return {
    reason: 'tool_call',
    message: `Allow ${toolName} to run?`,
    responseSchema: responseSchema(isEditable),
    // A schema's defaults and transforms may make these differ from what the model wrote.
    metadata: {
      forerun: { toolName, args: JSON.parse(JSON.stringify(args ?? null, plain)) as unknown },
    },
  }
}

/** JSON would throw for a `bigint`, and show a `Map` or a `Set` as empty. */
function plain(_key: string, value: unknown): unknown {
  if (value instanceof Map || value instanceof Set) return [...value] as unknown[]
  return typeof value === 'bigint' ? String(value) : value
}

/** The JSON Schema of the answer to an interrupt. A client offers to edit if it has `editedArgs`. */
function responseSchema(isEditable: boolean): Record<string, unknown> {
  const editedArgs = { type: 'object', description: `Takes the place of all the call's arguments.` }
  return {
    type: 'object',
    properties: {
      approved: { type: 'boolean' },
      reason: { type: 'string' },
      ...(isEditable && { editedArgs }),
    },
    required: ['approved'],
  }
}

/** The runner's decision for an answer. It throws a `RequestError` for one that is malformed. */
export function readDecision({ status, payload }: ResumeEntry, mayEdit: boolean): Decision {
  if (status === 'cancelled') return false
  const answer = Answer.safeParse(payload)
  if (!answer.success)
    throw badAnswer('The payload must be { approved: boolean, reason?: string }.')
  const { approved, reason, editedArgs, args } = answer.data
  if (!approved) return typeof reason === 'string' && reason ? { reason } : false
  // To ignore an edit would run the call with arguments that the user meant to change.
  if (mayEdit && args !== undefined) throw badAnswer('Send edited arguments as editedArgs.')
  if (editedArgs === undefined) return true
  if (!mayEdit) throw notEditable()
  if (typeof editedArgs !== 'object' || editedArgs === null || Array.isArray(editedArgs)) {
    throw badAnswer(`editedArgs must be an object with all of the call's arguments.`)
  }
  return { args: editedArgs }
}

/** Whether a decision changes the call's arguments. */
export function isEdit(decision: Decision | undefined): boolean {
  return typeof decision === 'object' && 'args' in decision
}

/** The refusal of an edit that the server does not allow. */
export function notEditable(): RequestError {
  return badAnswer('This call cannot be edited. Deny it, with a reason.')
}

/** The refusal of an answer. */
export function badAnswer(message: string): RequestError {
  return new RequestError('invalid_resume', message)
}
