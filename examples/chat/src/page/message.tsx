/** @jsxImportSource react */
import type { DeskMessage } from '../api.js'
import { CallCard, type CardProps } from './call-card.js'

type Props = { message: DeskMessage } & Pick<CardProps, 'isCutOff' | 'onAnswer'>

export function Message({ message, ...forCards }: Props) {
  const { role, parts, metadata } = message
  const progressOf = (callId: string) =>
    parts.filter((part) => part.type === 'data-progress').find(({ id }) => id === callId)?.data
  const note = noteOn(message, forCards.isCutOff)
  return (
    <div className={`message ${role}`}>
      <span className="for-readers">{role === 'user' ? 'You: ' : 'Support: '}</span>
      {parts.map((part, index) => {
        if (part.type === 'text') {
          return (
            <p key={index} className="text" dir="auto">
              {part.text}
            </p>
          )
        }
        if (part.type !== 'dynamic-tool') return null
        const { toolCallId: id } = part
        return <CallCard key={id} call={part} progress={progressOf(id)} {...forCards} />
      })}
      {note && <p className={metadata?.status === 'failed' ? 'problem' : 'note'}>{note}</p>}
    </div>
  )
}

function noteOn({ metadata, parts }: DeskMessage, isCutOff: boolean): string | undefined {
  switch (metadata?.status) {
    case 'running':
      return parts.length > 0 || isCutOff ? undefined : 'Thinking…'
    case 'stopped':
      return 'You stopped this answer.'
    case 'truncated':
      return 'The answer was too long, and is cut short.'
    case 'refused':
    case 'failed':
      return `The desk could not answer. ${metadata.reason}`
    default:
      return undefined
  }
}

export function textOf({ parts }: DeskMessage): string {
  return parts.flatMap((part) => (part.type === 'text' ? part.text : [])).join('\n')
}

/** The approval ids of the calls that wait for an answer. */
export function questionsOf(message: DeskMessage | undefined): string[] {
  return (message?.parts ?? []).flatMap((part) =>
    part.type === 'dynamic-tool' && part.state === 'approval-requested' ? part.approval.id : [],
  )
}

/** A screen reader is told of a question, and of each paragraph once it is whole. */
export function announcementOf(last: DeskMessage | undefined): string | undefined {
  if (last?.role !== 'assistant') return undefined
  if (questionsOf(last).length > 0) {
    return 'A question needs your answer. Its buttons are just before the message box.'
  }
  const texts = last.parts.filter((part) => part.type === 'text')
  return noteOn(last, true) ?? texts.findLast(({ state }) => state !== 'streaming')?.text
}
