import { stat } from 'node:fs/promises'
import { join } from 'node:path'
import type { Folder } from '../folder.js'
import { isTopOfRepository, pathsFromGit } from '../git.js'
import { plainCommands } from './words.js'

interface Rule {
  /** Every flag that is allowed. One that writes, runs a program or walks a tree is not here. */
  flags: RegExp
  /** What the first operand has to be, where it is not a path. */
  first?: RegExp
  /** What the other operands may name. The default is files. */
  paths?: 'none' | 'folders too'
}

const LINES = /^-(n?\+?\d+|c\d+)$/
const DIFF_SUMMARY = /^--(stat|numstat|name-only|name-status)$/
const RULES = new Map<string, Rule>([
  ['pwd', { flags: /^-[LP]$/, paths: 'none' }],
  ['ls', { flags: /^-[1AaFhlrSt]+$/, paths: 'folders too' }],
  ['cat', { flags: /^-n$/ }],
  ['head', { flags: LINES }],
  ['tail', { flags: LINES }],
  ['wc', { flags: /^-[clmw]+$/ }],
  ['sort', { flags: /^-[fnru]+$/ }],
  ['uniq', { flags: /^-[cdu]+$/, paths: 'none' }],
  ['grep', { flags: /^-([cEFHhilnovwx]+|[ABCm]\d+)$/, first: /^/ }],
  ['sed', { flags: /^-n$/, first: /^\d+(,(\d+|\$))?p$/ }],
  ['git status', { flags: /^-([bs]+|-short|-branch|-porcelain)$/, paths: 'folders too' }],
  ['git log', { flags: /^-(n?\d+|-oneline|-stat|-graph|-decorate)$/, paths: 'folders too' }],
  ['git diff', { flags: /^--(|cached|staged|stat|numstat|name-only|name-status)$/ }],
])

/** Whether a command line only reads, and reads only what the file tools may. In doubt, it is not. */
export async function isReadOnly(line: string, folder: Folder): Promise<boolean> {
  const commands = plainCommands(line)
  // The shell of Windows has other rules for quotes and variables.
  if (!commands || process.platform === 'win32') return false
  const verdicts = await Promise.all(commands.map((words) => onlyReads(words, folder)))
  return verdicts.every(Boolean)
}

async function onlyReads(words: string[], folder: Folder): Promise<boolean> {
  const isGit = words[0] === 'git'
  const name = isGit ? `git ${words[1] ?? ''}` : (words[0] ?? '')
  const rule = RULES.get(name)
  if (!rule || words[0]?.includes(' ')) return false
  const args = joinCounts(words.slice(isGit ? 2 : 1), rule)
  // Flags come first, because some systems take a later one for a file.
  const flagCount = args.findIndex((arg) => !rule.flags.test(arg))
  const operands = flagCount < 0 ? [] : args.slice(flagCount)
  if (operands.some((operand) => operand.startsWith('-'))) return false
  if (rule.first && !rule.first.test(operands.shift() ?? '')) return false
  if (rule.paths === 'none' && operands.length > 0) return false

  const verdicts = await Promise.all(operands.map((path) => mayRead(path, rule, folder)))
  if (!verdicts.every(Boolean)) return false
  if (isGit && !(await isTopOfRepository(folder))) return false
  return name !== 'git diff' || diffShowsOnly(operands, args, folder)
}

/** Whether `git diff` shows the text of no file but the named ones. Others may hold secrets. */
async function diffShowsOnly(paths: string[], args: string[], folder: Folder): Promise<boolean> {
  // After `--`, git takes what looks like a flag for a path.
  const flags = args.includes('--') ? args.slice(0, args.indexOf('--')) : args
  if (flags.some((flag) => DIFF_SUMMARY.test(flag))) return true
  if (paths.length === 0) return false
  // Only git knows what a name stands for. It may have been a folder at the last commit.
  const shown = await pathsFromGit(folder, ['diff', '-z', '--name-only', '--no-renames', ...args])
  const named = paths.map((path) => folder.locate(path))
  return shown?.every((path) => named.includes(join(folder.root, path))) === true
}

/** Makes `-n5` of `-n 5`, so that the count is not taken for an operand. */
function joinCounts(args: string[], { flags }: Rule): string[] {
  const joined: string[] = []
  for (const arg of args) {
    const flag = joined.at(-1) ?? ''
    const isCount = /^-[a-z]$/i.test(flag) && /^\+?\d+$/.test(arg) && !flags.test(flag)
    joined.push(isCount ? `${joined.pop() ?? ''}${arg}` : arg)
  }
  return joined
}

async function mayRead(path: string, { paths }: Rule, folder: Folder): Promise<boolean> {
  // Git reads patterns and revisions in a name. After a link, `..` leads elsewhere than its text says.
  if (/[*?[:^\\]|\.\./.test(path)) return false
  try {
    const found = await stat(await folder.find(path))
    return found.isFile() || (found.isDirectory() && paths === 'folders too')
  } catch {
    return false
  }
}
