// Stands in for a model, so that the example needs no key. It looks for a few words, and says so.

import type { Message, ToolMessage } from '@forerun/runner'
import { scriptedModel, type ScriptedMessage } from '@forerun/runner/testing'
import { SUGGESTIONS } from '../api.js'
import { ORDERS } from './shop.js'

const RULES = [
  { word: /\bticket\b/i, toolName: 'open_ticket', says: 'I will write to the team.' },
  { word: /\brefund/i, toolName: 'refund', says: 'I will get the refund ready for you to check.' },
  { word: /\bstock\b/i, toolName: 'check_stock', says: 'I will ask our warehouses.' },
  { word: /\b(where|track)\b/i, toolName: 'track_parcel', says: 'I will ask the carrier.' },
  { word: /\borders\b/i, toolName: 'list_orders', says: 'I will look up your orders.' },
]
const QUOTED_CHARACTERS = 500

export const createScript = (delayMs = 35) =>
  scriptedModel(({ messages }) => reply(messages), { delayMs })

/** Answers what has come since its last reply: the results of tools, and what the user typed. */
function reply(messages: readonly Message[]): ScriptedMessage {
  // The runner brings a background call's result as the answer to a `wait` call of its own.
  const last = messages.findLastIndex(
    (message) => message.role === 'assistant' && message.toolCalls?.[0]?.toolName !== 'wait',
  )
  const answers = messages.slice(last + 1).flatMap((message) => {
    if (message.role === 'tool') return [{ text: report(message) }]
    return message.role === 'user' ? [answer(textOf(message.content))] : []
  })
  return {
    text: [...new Set(answers.flatMap(({ text }) => text || []))].join('\n\n'),
    toolCalls: answers.flatMap((each: ScriptedMessage) => each.toolCalls ?? []),
  }
}

function answer(typed: string): ScriptedMessage {
  const rule = RULES.find(({ word }) => word.test(typed))
  if (!rule) {
    const known = SUGGESTIONS.map(({ text }) => `• ${text}`).join('\n')
    return {
      text: `I am a script, not a language model, and I have no answer to that. Try one of these:\n${known}`,
    }
  }
  const { word, toolName, says } = rule
  const byHeart = SUGGESTIONS.some(({ text }) => text === typed)
  const admits = byHeart
    ? ''
    : `I am a script, and go by the word “${word.exec(typed)?.[0] ?? ''}”. `
  const call = (args: object) => ({ text: admits + says, toolCalls: [{ toolName, args }] })
  if (toolName === 'list_orders') return call({})
  if (toolName === 'open_ticket') return call(ticket(typed))

  const words = typed.toLowerCase().split(/\W+/)
  const [order, another] = ORDERS.filter(({ id, item }) =>
    [id, ...item.split(' ')].some((name) => words.includes(name.toLowerCase())),
  )
  if (order && !another) return call({ orderId: order.id })
  return {
    text: `${admits}Please ask again, and name one order: the lamp, the blanket or the kettle.`,
  }
}

function ticket(typed: string) {
  const characters = Array.from(typed)
  const quote = characters.slice(0, QUOTED_CHARACTERS).join('')
  return {
    subject: 'A customer needs a hand',
    body: `Hello team,\n\nA customer has just written to the desk:\n\n“${quote}${quote === typed ? '' : '…'}”\n\nI cannot solve this from here. Please look into it, and reply to them by email within one working day.\n\nThank you,\nthe support desk`,
  }
}

function report({ content, running, resultOf, isError }: ToolMessage): string {
  if (running)
    return 'That takes a while, so it runs in the background. Ask me something else meanwhile.'
  // A late result comes under a line that names its call.
  const text = resultOf ? textOf(content).replace(/^.*\n/, '') : textOf(content)
  if (!isError) return text
  if (text.startsWith('The call was denied')) return 'I have not refunded anything.'
  // The user has pressed Stop, and the call's card says so.
  return /^The call (was stopped|did not run)/.test(text) ? '' : `That did not work. ${text}`
}

function textOf(content: ToolMessage['content']): string {
  if (typeof content === 'string') return content
  return content.flatMap((part) => (part.type === 'text' ? part.text : [])).join('\n')
}
