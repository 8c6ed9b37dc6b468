import type { Message, Model } from '@forerun/runner'
import { createCoder, type Project } from '../coder.js'
import { fixTurn } from '../demo/fix-script.js'
import { withSampleProject } from '../demo/sample-project.js'
import { printFact, printHeading } from '../display/report.js'
import { oneLine, paint } from '../display/text.js'
import { Folder } from '../folder.js'
import { realModel, startScriptedModel } from '../models.js'
import type { ChatOptions, Options as AllOptions } from '../options.js'
import { defaultSessionFolder } from '../session/session-folder.js'
import { count } from '../tools/shared.js'
import { mendTornFiles } from '../write-in-place.js'
import { Approvals } from './approvals.js'
import { Chat } from './loop.js'
import { CHAT_HELP } from './prompts.js'

const RECAP_CHARACTERS = 200

type Options = AllOptions & { chat: ChatOptions }

interface Place {
  model: Model
  label: string
  project: Project
  sessionFolder?: string
}

/** Chats with a real model about the user's folder, or with the script about a sample project. */
export async function openChat(options: Options, signal: AbortSignal): Promise<void> {
  const { dir, model, chat } = options
  if (model) {
    const folder = await Folder.open(dir)
    const sessionFolder = chat.session ?? defaultSessionFolder(folder.root)
    // A conversation says which calls were approved.
    if (folder.reaches(sessionFolder)) {
      throw new Error(
        `The agent could edit a conversation that is saved in ${sessionFolder}. Give --session a folder outside the project, or one whose name begins with a dot.`,
      )
    }
    const { testCommand, checkCommand, shellTimeoutMs } = chat
    const project = {
      folder: folder.withRecovery(sessionFolder),
      testCommand,
      checkCommand,
      shellTimeoutMs,
    }
    return chatIn({ ...realModel(model, chat.fallback), project, sessionFolder }, options, signal)
  }
  const { close, ...scripted } = await startScriptedModel(fixTurn)
  await withSampleProject(options.latencyMs, (sample) => {
    const project = { ...sample, shellTimeoutMs: chat.shellTimeoutMs }
    return chatIn({ ...scripted, project }, options, signal)
  }).finally(close)
}

async function chatIn(place: Place, options: Options, signal: AbortSignal): Promise<void> {
  const { model, project, sessionFolder } = place
  const { isNew, allowed, budget } = options.chat
  const mended = sessionFolder ? mendTornFiles(sessionFolder) : []
  await new Chat({
    agent: createCoder(model, project),
    approvals: new Approvals(allowed, project),
    introduce: (messages) => introduce(place, options, messages, mended),
    sessionFolder,
    isNew,
    budget,
    signal,
  }).run()
}

function introduce(
  place: Place,
  { model, chat }: Options,
  messages: Message[],
  mended: string[],
): void {
  const { label, project, sessionFolder } = place
  printHeading('Forerun coding agent')
  printFact('Model', label)
  printFact('Folder', `${project.folder.root}${model ? '' : ', a sample that goes when you leave'}`)
  printFact('Tests', project.testCommand)
  if (project.checkCommand) printFact('Check', project.checkCommand)
  printFact('Budget', `${count(chat.budget, 'token')} for each task`)
  if (sessionFolder) printFact('Saved in', sessionFolder)
  else printFact('Try', '"fix the tests", or "run ls" with any command in place of ls')
  for (const path of mended) printFact('Mended', `${path}, whose edit a crash had cut short`)
  const spoken = messages.filter((message) => message.content && !('fromRunner' in message))
  const recap = { user: 'You said', assistant: 'It said' }
  for (const [role, name] of Object.entries(recap)) {
    const said = spoken.findLast((message) => message.role === role)?.content
    if (typeof said !== 'string') continue
    printFact(name, oneLine(said).replace(new RegExp(`(?<=^.{${RECAP_CHARACTERS}}).+`, 'u'), '…'))
  }
  console.log(paint('dim', `\n${CHAT_HELP.replace(/^/gm, '  ')}\n`))
}
