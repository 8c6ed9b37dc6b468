/** @jsxImportSource react */
import { useChat } from '@ai-sdk/react'
import { useThread } from '@forerun/ai-sdk/react'
import { useRef, useState } from 'react'
import type { DeskMessage } from '../api.js'
import { Composer } from './composer.js'
import { announcementOf, Message, questionsOf, textOf } from './message.js'
import { Suggestions, Welcome } from './suggestions.js'

interface Props {
  id: string
  /** When the conversation last changed, perhaps in another tab. */
  updatedAt: number | undefined
  offline: boolean
}

export function Conversation({ id, updatedAt, offline }: Props) {
  const [draft, setDraft] = useState('')
  const [problem, setProblem] = useState('')
  const [answeredId, setAnsweredId] = useState<string>()
  const box = useRef<HTMLTextAreaElement>(null)
  const scroller = useRef<HTMLDivElement>(null)

  const chat = useChat<DeskMessage>({ id })
  const thread = useThread(chat, {
    updatedAt,
    onUnsent(message) {
      setDraft((since) => `${textOf(message)}\n${since}`.trim())
      setProblem('Your message did not arrive, so it is back in the box.')
    },
  })
  const isCutOff = offline || thread.loadError !== undefined

  /** For a button that is about to go. On a touch screen, the box would bring up the keyboard. */
  function moveFocus() {
    const target = matchMedia('(pointer: coarse)').matches ? scroller : box
    target.current?.focus()
  }
  function send(text: string) {
    setProblem('')
    scroller.current?.scrollTo({ top: 0 })
    void chat.sendMessage({ text })
  }
  function sendDraft() {
    if (isCutOff || !draft.trim()) return
    send(draft.trim())
    setDraft('')
  }
  function pick(text: string) {
    if (isCutOff) return
    moveFocus()
    send(text)
  }
  function answer(approvalId: string, approved: boolean) {
    if (isCutOff) return
    moveFocus()
    setProblem('')
    setAnsweredId(approvalId)
    void thread.answer({ id: approvalId, approved })
  }
  function stop() {
    moveFocus()
    thread.stop().catch(() => setProblem('Stop did not reach the server. Try again.'))
  }

  const isAskedAgain =
    chat.error && questionsOf(chat.messages.at(-1)).some((id) => id === answeredId)
  const notice =
    thread.loadError && !offline
      ? 'The conversation does not load. Trying again…'
      : problem || (isAskedAgain && 'Your answer did not arrive. Please give it again.')
  const isEmpty = chat.messages.length === 0
  return (
    <>
      <div
        ref={scroller}
        className="scroller"
        role="log"
        aria-label="Messages"
        aria-live="off"
        tabIndex={0}
      >
        <div className="transcript">
          {isEmpty && thread.isLoaded && <Welcome onPick={pick} />}
          {chat.messages.map((message) => (
            <Message key={message.id} message={message} isCutOff={isCutOff} onAnswer={answer} />
          ))}
        </div>
      </div>
      <p className="for-readers" role="status">
        {announcementOf(chat.messages.at(-1))}
      </p>
      <div className="dock">
        <p className="problem" role="alert">
          {notice}
        </p>
        <Composer
          box={box}
          draft={draft}
          canSend={!isCutOff}
          canStop={thread.isRunning && !isCutOff}
          onChange={setDraft}
          onSend={sendDraft}
          onStop={stop}
        />
        {!isEmpty && <Suggestions onPick={pick} />}
      </div>
    </>
  )
}
