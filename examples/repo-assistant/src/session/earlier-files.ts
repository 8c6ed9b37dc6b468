// Reads what the first release stored: a conversation, and the journal of a task that was cut short.

import { existsSync, readFileSync, renameSync } from 'node:fs'
import { join } from 'node:path'
import {
  ForerunError,
  resume,
  stateFromJournal,
  type Agent,
  type JournalEntry,
  type Message,
  type ToolCall,
} from '@forerun/runner'
import { JournalFollower, readHistory } from '@forerun/runner/journal'
import { z } from 'zod'
import { unusable } from './session-folder.js'

const CONVERSATION = 'conversation.json'
const JOURNAL = 'journal.jsonl'
const KILLED = 'the program was killed'

/** A history, and whether its last task has yet to end. */
export interface Earlier {
  messages: readonly Message[]
  isCutShort: boolean
  /** The calls that were open, each with what the model is told of it. A thread takes in no open call. */
  givenUp: { call: ToolCall; told: string }[]
}

/** Gives nothing if there are no such files. It changes none, and runs no tool. */
export async function readEarlierFiles(folder: string, agent: Agent): Promise<Earlier | undefined> {
  async function read<T>(name: string, parse: (text: string) => T | Promise<T>) {
    const path = join(folder, name)
    try {
      return existsSync(path) ? await parse(readFileSync(path, 'utf8')) : undefined
    } catch (cause) {
      throw unusable(path, cause)
    }
  }
  // A journal begins with the whole conversation.
  return (await read(JOURNAL, (text) => fromJournal(text, agent))) ?? read(CONVERSATION, fromSaved)
}

/** Keeps the files, with the time before their names. The journal goes last, since it has the most. */
export function setEarlierFilesAside(folder: string): void {
  const time = new Date().toISOString().replaceAll(':', '-')
  for (const name of [CONVERSATION, JOURNAL]) {
    const path = join(folder, name)
    if (existsSync(path)) renameSync(path, join(folder, `${time}-${name}`))
  }
}

function fromSaved(text: string): Earlier {
  const shape = z.object({ version: z.literal(1), messages: z.array(z.custom<Message>()) })
  const { data, error } = shape.safeParse(JSON.parse(text))
  if (!data) throw new Error(`It is damaged, or newer: ${z.prettifyError(error)}.`)
  const messages = data.messages.length > 0 ? readHistory(data.messages, 'The conversation') : []
  return { messages, isCutShort: false, givenUp: [] }
}

async function fromJournal(text: string, agent: Agent): Promise<Earlier | undefined> {
  const lines = text.trimEnd().split('\n')
  const entries = lines.flatMap((line, index) => {
    try {
      return JSON.parse(line) as JournalEntry
    } catch {
      // The run was still waiting for a half-written last line, so nothing came of it.
      if (!line || (index === lines.length - 1 && !text.endsWith('\n'))) return []
      throw new Error(`Entry ${index + 1} of the journal is not valid JSON.`)
    }
  })
  if (entries.length === 0) return undefined
  // The error of a run that is stopped at once holds its history and its open calls.
  const stopped = resume(agent, stateFromJournal(entries), { signal: AbortSignal.abort() })
  const error = await stopped.catch((thrown: unknown) => thrown)
  if (!(error instanceof ForerunError) || !error.messages) throw error
  const follower = new JournalFollower(agent, { runId: 'earlier', messages: error.messages })
  follower.giveUp(KILLED, error)
  const { messages } = follower
  return {
    messages,
    isCutShort: messages.at(-1)?.role !== 'assistant',
    givenUp: givenUpIn(messages),
  }
}

function givenUpIn(messages: readonly Message[]): Earlier['givenUp'] {
  const calls = new Map<string, ToolCall>()
  return messages.flatMap((message) => {
    if (message.role === 'assistant') {
      for (const call of message.toolCalls ?? []) calls.set(call.callId, call)
    }
    if (message.role !== 'tool' || !message.isError) return []
    const { content: told, callId, resultOf } = message
    const call = calls.get(resultOf ?? callId)
    return call && typeof told === 'string' && told.endsWith(`${KILLED}.`) ? { call, told } : []
  })
}
