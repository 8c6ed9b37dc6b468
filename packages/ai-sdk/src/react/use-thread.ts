// `useChat` knows only what its own requests bring. This hook asks `chatHandler` for the rest
// whenever none of them is open.

import { sleep } from '@forerun/tool-context'
import type {
  ChatAddToolApproveResponseFunction,
  ChatRequestOptions,
  ChatStatus,
  UIMessage,
} from 'ai'
import { useEffect, useMemo, useRef, useState } from 'react'
import { merge, statusOf, unsentOf } from './merge.js'

/** What `useThread` needs of the result of `useChat`. */
export interface ThreadChat<Message> {
  id: string
  status: ChatStatus
  error: Error | undefined
  messages: Message[]
  setMessages: (change: (messages: Message[]) => Message[]) => void
  sendMessage: (message: undefined, options?: ChatRequestOptions) => Promise<void>
  resumeStream: () => Promise<void>
  addToolApprovalResponse: ChatAddToolApproveResponseFunction
}

/** What `useThread` takes. */
export interface UseThreadOptions<Message> {
  /** The handler's address, as the transport of `useChat` has it. The default is `/api/chat`. */
  api?: string | undefined
  /** Makes the hook's requests. Give your own to add headers. */
  fetch?: ((url: string, init: RequestInit) => Promise<Response>) | undefined
  /** The thread's `updatedAt` from `threads.list`. When it changes, the page catches up. */
  updatedAt?: number | undefined
  /** Takes a message that failed to reach the thread, out of the chat. Without it, that stays. */
  onUnsent?: ((message: Message, error: Error) => void) | undefined
}

/** What `useThread` gives. */
export interface ThreadControls {
  /** Whether the stored messages have come. */
  isLoaded: boolean
  /** Whether there is a run to stop, whichever page began it. */
  isRunning: boolean
  /** Set while the thread cannot be loaded, so that the messages may be out of date. */
  loadError: Error | undefined
  /** Answers a question at once, also while other calls run. */
  answer: (response: Parameters<ChatAddToolApproveResponseFunction>[0]) => Promise<void>
  /** Stops the run on the server. It rejects if the server was not reached. */
  stop: () => Promise<void>
}

interface Memory {
  /** The ids that loads have brought. */
  known: Set<string>
  /** The last error of `useChat` since a load. The next request would clear its own. */
  error?: Error | undefined
  rejoinAt: number
}

const RETRY_MS = 1000
const TIMEOUT_MS = 30_000

/**
 * Keeps a `useChat` in step with its thread under `chatHandler`: it loads the messages, and rejoins
 * a run after a reload, a lost connection or a change in another tab.
 */
export function useThread<Message extends UIMessage>(
  chat: ThreadChat<Message>,
  options: UseThreadOptions<Message> = {},
): ThreadControls {
  const { api = '/api/chat', updatedAt } = options
  const url = `${api.replace(/\/$/, '')}/${encodeURIComponent(chat.id)}`
  const [loadedUrl, setLoadedUrl] = useState<string>()
  const [failure, setFailure] = useState<{ url: string; error: Error }>()
  const [nudges, setNudges] = useState(0)
  const nudge = () => setNudges((count) => count + 1)
  const latest = useRef({ chat, options })
  const memory = useMemo<Memory>(() => ({ known: new Set(), rejoinAt: 0 }), [url])
  useEffect(() => {
    latest.current = { chat, options }
  })
  useEffect(() => {
    if (chat.error) memory.error = chat.error
  }, [chat.error, memory])

  async function request(path: string, method: string): Promise<Response> {
    const send = latest.current.options.fetch ?? fetch
    const response = await send(url + path, { method, signal: AbortSignal.timeout(TIMEOUT_MS) })
    if (response.ok) return response
    throw new Error(`${method} ${url + path} gave ${response.status}: ${await response.text()}`)
  }

  /** Gives whether a run is under way. */
  async function load(signal: AbortSignal): Promise<boolean> {
    const before = new Set(latest.current.chat.messages)
    const stored = (await (await request('', 'GET')).json()) as Message[]
    signal.throwIfAborted()
    for (const { id } of stored) memory.known.add(id)

    // Without an error, a message that is missing may still be on its way.
    const { known, error } = memory
    const { onUnsent } = latest.current.options
    const unsent = unsentOf([...before], known)
    const isHandedBack = error && onUnsent
    memory.error = undefined
    // What the page has sent or got during the request is newer.
    const keep = (message: Message) =>
      !before.has(message) || (!isHandedBack && unsent.includes(message))
    latest.current.chat.setMessages((shown) => merge(stored, shown, keep))
    if (isHandedBack) for (const message of unsent) onUnsent(message, error)
    return isUnderWay(stored)
  }

  async function catchUp(signal: AbortSignal): Promise<void> {
    while (!signal.aborted) {
      try {
        const isOpen = await load(signal)
        setFailure(undefined)
        setLoadedUrl(url)
        if (!isOpen) return
        // A stream that breaks at once must not make the page ask without a pause.
        await sleep(memory.rejoinAt - performance.now(), signal)
        signal.throwIfAborted()
        if (isConnected(latest.current.chat)) return
        memory.rejoinAt = performance.now() + RETRY_MS
        await latest.current.chat.resumeStream()
      } catch (error) {
        if (error !== signal.reason) setFailure({ url, error: error as Error })
      }
      await sleep(RETRY_MS, signal)
    }
  }

  const isLoaded = loadedUrl === url
  const isLive = isConnected(chat)
  const isCurrent = isLive && isLoaded
  useEffect(() => {
    if (isCurrent) return
    const left = new AbortController()
    void catchUp(left.signal)
    return () => left.abort()
  }, [url, isLive, isCurrent, chat.error, updatedAt, nudges])

  useEffect(() => {
    // React Native has no page to come back to.
    if (typeof document === 'undefined') return
    window.addEventListener('focus', nudge)
    return () => window.removeEventListener('focus', nudge)
  }, [])

  return {
    isLoaded,
    isRunning: isLive || isUnderWay(chat.messages),
    loadError: failure?.url === url && !isCurrent ? failure.error : undefined,
    async answer(response) {
      await chat.addToolApprovalResponse(response)
      // `sendAutomaticallyWhen` would wait for the stream, which a background call keeps open.
      await chat.sendMessage(undefined, response.options)
    },
    async stop() {
      await request('/stream', 'DELETE')
      nudge()
    },
  }
}

function isConnected({ status }: { status: ChatStatus }): boolean {
  return status === 'submitted' || status === 'streaming'
}

function isUnderWay(messages: UIMessage[]): boolean {
  const status = statusOf(messages.findLast(({ role }) => role === 'assistant'))
  return status === 'running' || status === 'continued'
}
