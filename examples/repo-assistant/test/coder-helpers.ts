import { execFileSync } from 'node:child_process'
import { run } from '@forerun/runner'
import { scriptedModel } from '@forerun/runner/testing'
import { createCoder } from '../src/coder.js'
import { Folder } from '../src/folder.js'

export const call = (toolName, args = {}) => ({ toolCalls: [{ toolName, args }] })
export const shell = (command) => call('shell', { command })
export const edit = (path, old_text, new_text) => call('edit', { path, old_text, new_text })
export const together = (turns) => ({ toolCalls: turns.flatMap(({ toolCalls }) => toolCalls) })

/** Runs the coding agent in this process, and gives what its tools told the model. */
export async function work(root, turns, { testCommand = '', ...options } = {}) {
  const project = { folder: await Folder.open(root), testCommand, shellTimeoutMs: 60_000 }
  const agent = createCoder(scriptedModel([...turns, 'Over']), project)
  const { messages } = await run(agent, 'Go', { approve: () => true, maxTurns: 100, ...options })
  return messages.filter(({ role }) => role === 'tool').map(({ content }) => content)
}

/** Makes a repository of a folder, with all its files in one commit. */
export function commitAll(cwd) {
  const git = (...args) => execFileSync('git', args, { cwd, stdio: 'pipe' })
  const settings = ['user.name=t', 'user.email=t@example.com', 'commit.gpgsign=false']
  git('init')
  git('add', '--all')
  git(...settings.flatMap((setting) => ['-c', setting]), 'commit', '-m', 'One')
}
