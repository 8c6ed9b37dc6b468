import {
  createThreads,
  memoryStore,
  type Thread,
  type ThreadsSettings,
  type ThreadStore,
} from '@forerun/threads'
import { sqliteStore } from '@forerun/threads/sqlite'
import Database from 'libsql'
import { readEarlierFiles, setEarlierFilesAside, type Earlier } from './earlier-files.js'
import { databaseIn, unusable } from './session-folder.js'

/** After a crash, the next chat waits up to this long before it takes up the task. */
const LEASE_MS = 2000

type Settings = Omit<ThreadsSettings<unknown, string>, 'store'>

/** One conversation, until it is closed. */
export interface Conversation {
  thread: Thread<string>
  /** Set if it was taken in from earlier files in the middle of a task, which has to be asked for again. */
  cutShort?: Earlier | undefined
  close: () => Promise<void>
}

/** Opens the latest conversation in `folder`, or a new one. Without a folder, nothing is saved. */
export async function openConversation(
  folder: string | undefined,
  isNew: boolean,
  settings: Settings,
): Promise<Conversation> {
  if (folder === undefined) return conversationOn(memoryStore(), settings)
  const earlier = isNew ? undefined : await readEarlierFiles(folder, settings.agent)
  const path = databaseIn(folder, isNew || earlier !== undefined)
  const database = new Database(path)
  const store = await sqliteStore(database).catch((cause: unknown) => {
    throw unusable(path, cause)
  })
  const { thread, close } = conversationOn(store, settings)
  if (earlier?.messages.length) await thread.import(earlier.messages)
  setEarlierFilesAside(folder)
  return {
    thread,
    cutShort: earlier?.isCutShort ? earlier : undefined,
    close: () => close().finally(() => database.close()),
  }
}

function conversationOn(store: ThreadStore, settings: Settings): Conversation {
  const threads = createThreads({ ...settings, store, leaseMs: LEASE_MS })
  const thread = threads.open({ userId: 'local', threadId: 'chat' })
  return { thread, close: () => threads.close() }
}
