import { openaiChat } from '@forerun/adapter-openai'
import { replayModel, type Cassette } from '@forerun/replay'
import type { Model } from '@forerun/runner'
import { startScriptedServer } from '@forerun/scripted-server'
import OpenAI from 'openai'
import { loadCassette } from './cassette-file.js'
import type { Options } from './options.js'
import { SCRIPTED_QUESTION, scriptedTurn, TOKENS_PER_SECOND } from './script.js'

/** Where the model's turns come from. */
export interface ModelSource {
  label: string
  question: string
  model: Model
  /** The model for the run without early start, given the recording of the first run. */
  again: (recording: Cassette) => { model: Model; label: string }
  /** The cassette that is being played, if one is. */
  played?: Cassette
  close?: () => Promise<void>
}

/** Opens the scripted, real or recorded model that the options ask for. */
export async function openModel({ replay, model, question }: Options): Promise<ModelSource> {
  if (replay) return recorded(replay)
  return model ? real(model, question ?? SCRIPTED_QUESTION) : scripted()
}

async function scripted(): Promise<ModelSource> {
  const server = await startScriptedServer({
    turns: scriptedTurn,
    tokensPerSecond: TOKENS_PER_SECOND,
  })
  const client = new OpenAI({ baseURL: server.baseURL, apiKey: 'scripted' })
  const model = openaiChat({ client, model: 'scripted' })
  return {
    label: `scripted, not a real model: a local server sends ${TOKENS_PER_SECOND} tokens a second`,
    question: SCRIPTED_QUESTION,
    model,
    again: () => ({ model, label: 'the same script' }),
    close: server.close,
  }
}

function real(name: string, question: string): ModelSource {
  if (!process.env.OPENAI_API_KEY?.trim()) {
    throw new Error('--model needs OPENAI_API_KEY. Any text will do for a server that has no keys.')
  }
  const client = new OpenAI()
  const url = URL.canParse(client.baseURL) ? new URL(client.baseURL) : undefined
  if (!url || !/^https?:$/.test(url.protocol) || url.username || url.password) {
    throw new Error(
      'OPENAI_BASE_URL must be a URL such as http://127.0.0.1:8080/v1, with no login.',
    )
  }
  return {
    label: `${name} at ${url.origin}`,
    question,
    model: openaiChat({ client, model: name }),
    again: (recording) => ({ model: inOrder(recording), label: 'a replay, with no new requests' }),
  }
}

async function recorded(file: string): Promise<ModelSource> {
  const played = await loadCassette(file)
  const question = played.turns[0]?.request.messages[0]?.content
  if (typeof question !== 'string') throw new Error(`${file} holds no question to replay.`)
  return {
    label: `a replay of "${played.modelId ?? 'unnamed'}" at its recorded pace, from ${file}`,
    question,
    model: inOrder(played),
    again: () => ({ model: inOrder(played), label: 'the same replay' }),
    played,
  }
}

/** Not matched by request, so that a recording still plays after the folder has changed. */
function inOrder(cassette: Cassette): Model {
  return replayModel(cassette, { match: 'order' })
}
