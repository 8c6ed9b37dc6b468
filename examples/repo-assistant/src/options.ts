import { resolve } from 'node:path'
import { parseArgs } from 'node:util'

export const DEFAULTS = { latency: 300, budget: 2_000_000, timeout: 120, test: 'npm test' }
const MAX_LATENCY_MS = 60_000
const CHAT_ONLY = [
  'session',
  'new',
  'test',
  'check',
  'allow',
  'timeout',
  'budget',
  'fallback',
] as const
const NOT_IN_CHAT = ['out', 'record', 'replay'] as const
const NOT_IN_SCRIPTED_CHAT = ['dir', 'session', 'new', 'test', 'check', 'fallback'] as const

type Values = ReturnType<typeof parse>['values']

/** The options that only the chat has. */
export interface ChatOptions {
  session: string | undefined
  isNew: boolean
  testCommand: string
  checkCommand: string | undefined
  /** Commands that need no approval. */
  allowed: string[]
  shellTimeoutMs: number
  budget: number
  fallback: string | undefined
}

/** What the command line asks for. Paths are absolute. */
export interface Options {
  help: boolean
  question: string | undefined
  dir: string
  out: string | undefined
  model: string | undefined
  record: string | undefined
  replay: string | undefined
  latencyMs: number
  chat: ChatOptions | undefined
}

/** Reads the command line, with paths relative to `cwd`. */
export function parseOptions(args: string[], cwd: string): Options {
  const { values, positionals } = parse(args)
  const { help = false, dir = '.', out, model, record, replay, latency } = values
  const question = positionals.join(' ').trim() || undefined
  const latencyMs = Number(latency ?? DEFAULTS.latency)
  if (!help) {
    for (const [name, value] of Object.entries(values)) {
      if (String(value).trim() === '') throw misuse(`--${name} needs a value`)
    }
    if (!(latencyMs >= 0 && latencyMs <= MAX_LATENCY_MS)) {
      throw misuse(
        `--latency takes milliseconds from 0 to ${MAX_LATENCY_MS}, not "${latency ?? ''}"`,
      )
    }
    checkMode(values, question)
    if (replay && (model ?? record ?? question)) {
      throw misuse(
        '--replay plays a recorded question, so it takes no question, --model or --record',
      )
    }
    if (question && !model) {
      throw misuse('A question needs --model NAME, as the scripted model knows only its own')
    }
  }
  const path = (given: string | undefined) => given && resolve(cwd, given)
  const paths = {
    dir: resolve(cwd, dir),
    out: path(out),
    record: path(record),
    replay: path(replay),
  }
  const chat = values.chat && !help ? chatOptions(values, cwd) : undefined
  return { help, question, model, latencyMs, chat, ...paths }
}

function checkMode(values: Values, question: string | undefined): void {
  const refuse = (names: readonly (keyof Values)[], why: string) => {
    const given = names.find((name) => name in values)
    if (given) throw misuse(`--${given} ${why}`)
  }
  if (!values.chat) return refuse(CHAT_ONLY, 'needs --chat')
  if (question) throw misuse('--chat takes no question. Type it in the chat, or pipe it in')
  refuse(NOT_IN_CHAT, 'does not go with --chat')
  if (values.model) refuse(['latency'], 'does not go with --chat and --model')
  else refuse(NOT_IN_SCRIPTED_CHAT, 'needs --model NAME, as the script knows only its own project')
}

function chatOptions(values: Values, cwd: string): ChatOptions {
  const positive = (name: 'budget' | 'timeout', unit: string) => {
    const value = Number(values[name] ?? DEFAULTS[name])
    if (Number.isSafeInteger(value) && value >= 1) return value
    throw misuse(
      `--${name} takes a whole number of ${unit}, 1 or more, not "${values[name] ?? ''}"`,
    )
  }
  return {
    session: values.session && resolve(cwd, values.session),
    isNew: values.new ?? false,
    testCommand: values.test ?? DEFAULTS.test,
    checkCommand: values.check,
    allowed: values.allow ?? [],
    shellTimeoutMs: positive('timeout', 'seconds') * 1000,
    budget: positive('budget', 'tokens'),
    fallback: values.fallback,
  }
}

function parse(args: string[]) {
  const text = { type: 'string' } as const
  const help = { type: 'boolean', short: 'h' } as const
  try {
    return parseArgs({
      args,
      allowPositionals: true,
      options: {
        help,
        dir: text,
        out: text,
        model: text,
        record: text,
        replay: text,
        latency: text,
        chat: { type: 'boolean' },
        session: text,
        new: { type: 'boolean' },
        test: text,
        check: text,
        allow: { type: 'string', multiple: true },
        timeout: text,
        budget: text,
        fallback: text,
      },
    })
  } catch (error) {
    // Node follows its first sentence with advice on quoting.
    throw misuse((error as Error).message.replace(/\.\s.*/s, ''))
  }
}

function misuse(problem: string): Error {
  return new Error(`${problem}. See npm start -- --help.`)
}
