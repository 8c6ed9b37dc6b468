// The summaries of `compact`. Unlike a fold, such a gist holds only how far the script has come.

import type { Message } from '@forerun/runner'

const GIST = /Gist of \d+ characters, after (\d+) turns\.$/

export function gistOf(transcript: string, turnsDone: number): string {
  return `Gist of ${transcript.length} characters, after ${turnsDone} turns.`
}

/** How many turns of the script a message stands for, if it is a gist. */
export function turnsInGist({ role, content }: Message): number | undefined {
  const found = role === 'user' && typeof content === 'string' ? GIST.exec(content) : null
  return found ? Number(found[1]) : undefined
}

export function isGist(message: Message): boolean {
  return turnsInGist(message) !== undefined
}
