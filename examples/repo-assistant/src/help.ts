import { DEFAULTS } from './options.js'

export const HELP = `A small coding agent, and a demonstration of tools that start while the model is
still writing their arguments.

Usage
  npm start                                 the demonstration; no key needed
  npm start -- --model NAME "question"      its first part, with a real model
  npm start -- --replay FILE                its first part, from a recording
  npm start -- --chat                       try the chat; no key needed
  npm start -- --chat --model NAME          the coding agent, on your files

Options
  --dir FOLDER      The folder to work in. Default: the current one.
  --model NAME      Use this model, over the Chat Completions API. It is sent
                    whatever the tools read.
  -h, --help        Show this text.

For the chat, which edits files without asking, and asks before any command
that does more than read
  --test COMMAND    What runs the tests. Default: ${DEFAULTS.test}.
  --check COMMAND   A linter or type check. The model's next turn runs meanwhile,
                    and counts if it passes.
  --allow COMMAND   Run exactly this command without asking. May be repeated.
  --timeout SECONDS How long a shell command may take. Default: ${DEFAULTS.timeout}.
  --budget TOKENS   What one task may spend. Default: ${DEFAULTS.budget}.
  --fallback NAME   The model to ask when the first one fails.
  --session FOLDER  Where the conversation is saved. Default: a folder for each
                    project, under ~/.local/state/forerun-assistant.
  --new             Set the saved conversation aside, and begin a new one.

For the demonstration, which only reads your files. A real model is asked once:
the run without early start is a replay.
  --out FOLDER      Where the agent may write, replacing files of the same name.
                    Default: a new temporary folder.
  --record FILE     Save the model's turns, with their timing, as a cassette.
  --replay FILE     Play a cassette in place of a model. The tools run for real.
  --latency MS      Delay added to each file read or written and each sample
                    test, three times to each search and four times to the
                    sample's check. Default: ${DEFAULTS.latency}. With 0, a local disk is so
                    fast that there is little to gain.

Environment, for --model
  OPENAI_API_KEY    The key. Any text will do for a server that needs none.
  OPENAI_BASE_URL   A compatible server, such as http://127.0.0.1:8080/v1.
                    Default: OpenAI.

The file tools never leave their folder. They skip names that begin with a dot,
node_modules, key and secret files, binary files and files over 512 KB.
`
