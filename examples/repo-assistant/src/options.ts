import { resolve } from 'node:path'
import { parseArgs } from 'node:util'

const DEFAULT_LATENCY_MS = 300
const MAX_LATENCY_MS = 60_000

export const HELP = `An agent that searches, reads and writes up a folder. Its tools start while the
model is still writing their arguments. It ends with the timelines of the same
run with and without that early start.

Usage
  npm start                                 a scripted model; no key needed
  npm start -- --model NAME "question"      a real model
  npm start -- --replay FILE                a recorded run

Options
  --dir FOLDER    The folder to search and read. Default: the current one.
  --out FOLDER    Where the agent may write, replacing files of the same name.
                  Default: a new temporary folder.
  --model NAME    Use this model, over the Chat Completions API. The model is
                  sent what the tools read. It is asked once: the run without
                  early start is a replay.
  --record FILE   Save the model's turns, with their timing, as a cassette.
  --replay FILE   Play a cassette in place of a model. The tools run for real.
  --latency MS    Delay added to each file read or written, and three times to
                  each search, as if the folder were remote. Default: ${DEFAULT_LATENCY_MS}.
                  With 0, a local disk is so fast that there is little to gain.
  -h, --help      Show this text.

Environment, for --model
  OPENAI_API_KEY    The key. Any text will do for a server that needs none.
  OPENAI_BASE_URL   A compatible server, such as http://127.0.0.1:8080/v1.
                    Default: OpenAI.

The tools never leave their folder. They skip names that begin with a dot,
node_modules, key and secret files, binary files and files over 512 KB.
`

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
}

/** Reads the command line, with paths relative to `cwd`. */
export function parseOptions(args: string[], cwd: string): Options {
  const { values, positionals } = parse(args)
  const { help = false, dir = '.', out, model, record, replay, latency } = values
  const question = positionals.join(' ').trim() || undefined
  const latencyMs = Number(latency ?? DEFAULT_LATENCY_MS)
  if (!help) {
    for (const [name, value] of Object.entries(values)) {
      if (String(value).trim() === '') throw misuse(`--${name} needs a value`)
    }
    if (!(latencyMs >= 0 && latencyMs <= MAX_LATENCY_MS)) {
      throw misuse(
        `--latency takes milliseconds from 0 to ${MAX_LATENCY_MS}, not "${latency ?? ''}"`,
      )
    }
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
  return { help, question, model, latencyMs, ...paths }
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
