import { wellFormedText } from './common.js'
import { rulesFor, type Rule } from './rule.js'

interface Part {
  text?: string
  functionCall?: unknown
  functionResponse?: unknown
  thoughtSignature?: string
}

/** What the rules read of a request to Gemini's own API. */
export interface GeminiBody {
  model: string
  contents: { role: string; parts: Part[] }[]
}

/** A request for Gemini, in whichever API it came. */
export interface GeminiTurns {
  model: string
  turns: { role: 'user' | 'model' | 'result'; hasCalls: boolean; isSigned: boolean }[]
}

const versionOf = (model: string) => Number(/gemini-(\d+(?:\.\d+)?)/.exec(model)?.[1] ?? Infinity)
const count = (parts: Part[] = [], key: keyof Part) => parts.filter((part) => part[key]).length

/** The order of turns that Gemini demands. */
export const geminiOrderRules: Rule<GeminiTurns>[] = [
  {
    name: "each step since the user's last message is signed at Gemini 3",
    source: 'https://github.com/jeremychone/rust-genai/pull/115',
    breaks: ({ model, turns }) =>
      versionOf(model) >= 3 &&
      turns
        .slice(turns.findLastIndex(({ role }) => role === 'user') + 1)
        .some(({ hasCalls, isSigned }) => hasCalls && !isSigned),
  },
  {
    name: 'calls follow the user or a result at Gemini',
    source: 'https://github.com/google-gemini/gemini-cli/issues/11814',
    breaks: ({ turns }) =>
      turns.some(({ hasCalls }, at) => hasCalls && (turns[at - 1]?.role ?? 'model') === 'model'),
  },
  {
    name: 'a request for Gemini 3.6 or later does not end with the model',
    source: 'https://github.com/crewAIInc/crewAI/pull/6973',
    breaks: ({ model, turns }) => versionOf(model) >= 3.6 && turns.at(-1)?.role === 'model',
  },
]

function turnsOf({ model, contents }: GeminiBody): GeminiTurns[] {
  const turns = contents.map(({ role, parts }): GeminiTurns['turns'][number] => ({
    role: role === 'model' ? role : count(parts, 'functionResponse') > 0 ? 'result' : 'user',
    hasCalls: count(parts, 'functionCall') > 0,
    isSigned: parts.find((part) => part.functionCall)?.thoughtSignature !== undefined,
  }))
  return [{ model, turns }]
}

/** What Gemini's own API refuses. */
export const geminiRules: Rule<GeminiBody>[] = [
  wellFormedText,
  {
    name: 'each call has one result, in the next turn',
    source: 'https://github.com/quarkiverse/quarkus-langchain4j/pull/1271',
    breaks: ({ contents }) =>
      [...contents, undefined].some(
        (turn, at) =>
          count(turn?.parts, 'functionResponse') !== count(contents[at - 1]?.parts, 'functionCall'),
      ),
  },
  ...rulesFor(turnsOf, geminiOrderRules),
]
