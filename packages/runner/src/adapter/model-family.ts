const CLAUDE = /claude|anthropic/i
// Other makers serve Anthropic's API too, and some of them need all their thinking back.
const OTHER_MAKER = /deepseek|kimi|minimax|glm|qwen/i
const CLAUDE_BEFORE_5_1 = /claude-([a-z]+-)?([34](?!\d)|5(?!\d|[-.][1-9](?!\d)))/i
const CLAUDE_BEFORE_4_6 = /claude-(3|[a-z]+-4(?![-.][6-9](?!\d)))/i
const CLAUDE_BEFORE_4_5 = /claude-(3|[a-z]+-4(?![-.][5-9](?!\d)))/i
const GEMINI = /gemini/i
const GEMINI_BEFORE_3_6 = /gemini-([12]|3(?!\.[6-9]))(?!\d)/i
const MISTRAL = /(mi|code|dev|magi|mini)stral|[mp]ixtral/i
const OPENAI = /(^|\/)(gpt-\d|o\d)/i
const OPENAI_BEFORE_5_4 = /(^|\/)(gpt-([1-4]|5(?!\.([4-9]|\d\d)))(?!\d)|o\d)/i
const BEDROCK = /^(amazon-)?bedrock\//i

/** What the servers of a family of models refuse, whichever API or gateway leads to them. */
export interface ModelFamily {
  name: 'claude' | 'gemini' | 'mistral' | 'openai' | 'other'
  /** Whether a request may begin with the assistant, and hold two of its turns in a row. */
  takesAnyOrder: boolean
  /** Whether a request may end with the assistant's text, for the model to go on from. */
  takesPrefill: boolean
  /** Whether a user's message may come right after a result. */
  takesUserAfterResult: boolean
  /** Whether a text may be empty, or only white space. */
  takesBlankText: boolean
  /** Whether thinking is refused once anything before it has changed. */
  bindsThinking: boolean
  /** Whether its maker's API can add a tool at the point of the history where it was found. */
  defersTools: boolean
  /** The most base64 in one image. A family that has this takes only PNG, JPEG, GIF and WebP. */
  maxImageLength?: number
}

const LENIENT: ModelFamily = {
  name: 'other',
  takesAnyOrder: true,
  takesPrefill: true,
  takesUserAfterResult: true,
  takesBlankText: true,
  bindsThinking: false,
  defersTools: false,
}
const STRICT: ModelFamily = {
  ...LENIENT,
  takesAnyOrder: false,
  takesPrefill: false,
  takesBlankText: false,
}

/** The family of a model, going by its name. A model of unknown age counts as a new one. */
export function modelFamily(model: string): ModelFamily {
  if (GEMINI.test(model)) {
    return { ...STRICT, name: 'gemini', takesPrefill: GEMINI_BEFORE_3_6.test(model) }
  }
  if (CLAUDE.test(model)) {
    const ofTheApi = { ...STRICT, maxImageLength: 10_485_760 }
    if (OTHER_MAKER.test(model)) return { ...ofTheApi, takesPrefill: true }
    return {
      ...ofTheApi,
      name: 'claude',
      takesPrefill: CLAUDE_BEFORE_4_6.test(model),
      bindsThinking: !CLAUDE_BEFORE_5_1.test(model),
      defersTools: !CLAUDE_BEFORE_4_5.test(model),
    }
  }
  if (MISTRAL.test(model)) return { ...STRICT, name: 'mistral', takesUserAfterResult: false }
  // Bedrock's Converse API has these rules for the other models that it hosts, such as Llama.
  if (BEDROCK.test(model)) return { ...STRICT, takesUserAfterResult: false }
  if (OPENAI.test(model)) {
    const defersTools = !OPENAI_BEFORE_5_4.test(model)
    return { ...LENIENT, name: 'openai', defersTools, maxImageLength: 20_971_520 }
  }
  return { ...LENIENT }
}
