const SAFETY_STOP = new RegExp(
  [
    'policy.?violation|(bio|cyber|content)_policy|(violat|against)[^.]{0,40}(usage|content) (polic|guideline)', // OpenAI, xAI
    'safety (system|reasons|polic)|safety_check_type|moderation|input was flagged', // OpenAI, xAI, OpenRouter
    'content.?filter|content management policy|prohibited_content', // Azure, Anthropic, Gemini
    'data.?inspection.?failed|content exists risk|considered high risk', // Alibaba, DeepSeek, Kimi
    'new_sensitive|sensitive.?content', // MiniMax, Volcano Engine, Z.ai
  ].join('|'),
  'i',
)

/**
 * Whether an error's code or words say that the provider's safety checks stopped the request.
 * Nothing may then go on by itself: no retry, no other model, and no request in another form.
 */
export function isSafetyStop(codeAndWords: string): boolean {
  return SAFETY_STOP.test(codeAndWords)
}
