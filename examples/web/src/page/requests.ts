const ANSWER_WITHIN_MS = 10_000

/** A request that the server never answered. */
export class Unreachable extends Error {
  override message = `The server at ${location.host} does not answer. Is "npm run web" still running?`
}

/** Gets JSON from the server. What it throws is fit to show. */
export async function ask<Answer>(path: string, init?: RequestInit): Promise<Answer> {
  const signal = AbortSignal.timeout(ANSWER_WITHIN_MS)
  const response = await fetch(path, { ...init, signal }).catch(() => {
    throw new Unreachable()
  })
  const body: unknown = await response.json().catch(() => undefined)
  if (response.ok && body !== undefined) return body as Answer
  const problem = body as { error?: { message: string } } | undefined
  throw new Error(
    problem?.error?.message ??
      `The server at ${location.host} gave no usable answer (status ${response.status}).`,
  )
}

/** The text of whatever was thrown. */
export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error)
}
