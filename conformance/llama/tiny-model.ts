import { encodeGguf, value, type Tensor } from './gguf.js'

const [DIM, FF, HEADS] = [64, 128, 4]
const [NORMAL, UNKNOWN, CONTROL, USER_DEFINED, BYTE] = [1, 2, 3, 4, 6]

/** Noise alone prefers nothing. These biases keep the output short and printable. */
function biasOf(char: string): number {
  if (/[a-z0-9]/.test(char)) return 0
  if (/[",\]}]/.test(char)) return 0.5
  if (/[ \n\t]/.test(char)) return -20
  return /[!-~]/.test(char) ? -8 : -30
}

// One byte is one token. The model calls a tool at once, and then stops or calls another.
const VOCABULARY: [token: string, type: number, bias: number][] = [
  ['<unk>', UNKNOWN, -30],
  ['<|im_start|>', CONTROL, -30],
  ['<|im_end|>', CONTROL, 23.5],
  // The server's grammar waits for "<tool_call>\n", and a raw newline keeps both out of strings.
  ['<tool_call>\n', USER_DEFINED, 24],
  ['\n</tool_call>', USER_DEFINED, 12],
  ['\u2581', NORMAL, -30],
  ...Array.from({ length: 256 }, (_, byte): [string, number, number] => [
    `<0x${byte.toString(16).toUpperCase().padStart(2, '0')}>`,
    BYTE,
    biasOf(String.fromCharCode(byte)),
  ]),
]

// ChatML with Hermes-style calls. The server derives its parser from it.
const TEMPLATE = String.raw`
{%- if tools %}
  {{- '<|im_start|>system\nYou may call these tools:\n<tools>' }}
  {%- for tool in tools %}{{- '\n' + (tool | tojson) }}{%- endfor %}
  {{- '\n</tools><|im_end|>\n' }}
{%- endif %}
{%- for m in messages %}
  {%- if m.role == 'tool' %}
    {{- '<|im_start|>user\n<tool_response>\n' + m.content + '\n</tool_response><|im_end|>\n' }}
  {%- else %}
    {{- '<|im_start|>' + m.role + '\n' }}
    {%- if m.content %}{{- m.content }}{%- endif %}
    {%- for call in m.tool_calls or [] %}
      {%- if m.content or not loop.first %}{{- '\n' }}{%- endif %}
      {{- '<tool_call>\n{"name": "' + call.function.name + '", "arguments": ' }}
      {{- call.function.arguments | tojson }}
      {{- '}\n</tool_call>' }}
    {%- endfor %}
    {{- '<|im_end|>\n' }}
  {%- endif %}
{%- endfor %}
{%- if add_generation_prompt %}{{- '<|im_start|>assistant\n' }}{%- endif %}`.trim()

/** A 300 KB model of seeded noise. The server's grammar turns its output into valid tool calls. */
export function tinyModel(): Buffer {
  let seed = 1
  const noise = () => ((seed = (Math.imul(seed, 1664525) + 1013904223) >>> 0) / 2 ** 32 - 0.5) * 0.1
  const matrix = (
    name: string,
    columns: number,
    rows: number,
    first?: (row: number) => number,
  ): Tensor => ({
    name: `${name}.weight`,
    dims: [columns, rows],
    data: Float32Array.from({ length: columns * rows }, (_, at) =>
      first && at % columns === 0 ? first(at / columns) : noise(),
    ),
  })
  const ones = (name: string): Tensor => ({
    name: `${name}.weight`,
    dims: [DIM],
    data: new Float32Array(DIM).fill(1),
  })
  const { u32, i32, f32, bool, string, array } = value
  return encodeGguf(
    {
      'general.architecture': string('llama'),
      'general.name': string('tiny-random'),
      'llama.context_length': u32(32_768),
      'llama.embedding_length': u32(DIM),
      'llama.feed_forward_length': u32(FF),
      'llama.block_count': u32(1),
      'llama.attention.head_count': u32(HEADS),
      'llama.attention.head_count_kv': u32(HEADS),
      'llama.attention.layer_norm_rms_epsilon': f32(1e-5),
      'llama.rope.dimension_count': u32(DIM / HEADS),
      'tokenizer.ggml.model': string('llama'),
      'tokenizer.ggml.tokens': array(VOCABULARY.map(([token]) => string(token))),
      'tokenizer.ggml.scores': array(VOCABULARY.map(() => f32(0))),
      'tokenizer.ggml.token_type': array(VOCABULARY.map(([, type]) => i32(type))),
      'tokenizer.ggml.unknown_token_id': u32(0),
      'tokenizer.ggml.bos_token_id': u32(1),
      'tokenizer.ggml.eos_token_id': u32(2),
      'tokenizer.ggml.add_bos_token': bool(false),
      'tokenizer.ggml.add_space_prefix': bool(false),
      'tokenizer.chat_template': string(TEMPLATE),
    },
    [
      // Dimension 0 is large in every embedding, so after the last norm it is about sqrt(DIM),
      // and column 0 of the output matrix acts as each token's bias.
      matrix('token_embd', DIM, VOCABULARY.length, () => 8),
      ones('blk.0.attn_norm'),
      ...['q', 'k', 'v', 'output'].map((part) => matrix(`blk.0.attn_${part}`, DIM, DIM)),
      ones('blk.0.ffn_norm'),
      matrix('blk.0.ffn_gate', DIM, FF),
      matrix('blk.0.ffn_up', DIM, FF),
      matrix('blk.0.ffn_down', FF, DIM),
      ones('output_norm'),
      matrix(
        'output',
        DIM,
        VOCABULARY.length,
        (row) => (VOCABULARY[row]?.[2] ?? 0) / Math.sqrt(DIM),
      ),
    ],
  )
}
