// The search behind `find_tools`. It is loaded when a model first calls that.

import { jsonSchemaOf, type Tool } from '@forerun/tool-context'
import MiniSearch from 'minisearch'

const MAX_MATCHES = 5
/** A tool stays in every later request, so one that scores far below the best is left out. */
const SHARE_OF_BEST_SCORE = 0.2
const MAX_NAMES_IN_A_HINT = 200

/** What the model is shown. `toolsFoundBy` reads `found` back from the history. */
interface SearchResult {
  found: string[]
  hint?: string
}

/** By an agent's first deferred tool, since each turn makes the list anew. */
const indexes = new WeakMap<Tool, { tools: readonly Tool[]; index: MiniSearch }>()
/** It finds the words of scripts without spaces too, such as Chinese and Thai. */
let segmenter: Intl.Segmenter | undefined

/** The tools that the query names exactly, or else those that match it best. */
export function searchTools(tools: readonly Tool[], query: string): SearchResult {
  const names = tools.map(({ name }) => name)
  const terms = query.split(/[\s,]+/).filter(Boolean)
  const named = names.filter((name) => terms.includes(name))
  if (named.length > 0 && terms.every((term) => named.includes(term))) return { found: named }

  const matches = indexOf(tools).search(query)
  const least = (matches[0]?.score ?? 0) * SHARE_OF_BEST_SCORE
  const best = matches.filter(({ score }) => score >= least).map(({ id }) => id as string)
  const found = best.slice(0, MAX_MATCHES)
  if (found.length > 0) return { found }
  // The model may ask in other words, or another language, than the tools are described in.
  const some = names.slice(0, MAX_NAMES_IN_A_HINT).join(', ')
  const more = names.length > MAX_NAMES_IN_A_HINT ? ', and more' : ''
  return { found, hint: `Nothing matches. Try other words, or one of these names: ${some}${more}.` }
}

function indexOf(tools: readonly Tool[]): MiniSearch {
  const [first] = tools
  const known = first && indexes.get(first)
  if (known?.tools.length === tools.length && known.tools.every((tool, at) => tool === tools[at])) {
    return known.index
  }
  const index = new MiniSearch({
    idField: 'name',
    fields: ['name', 'description', 'parameters'],
    tokenize: wordsOf,
    searchOptions: {
      boost: { name: 3, parameters: 0.5 },
      // Short Latin words begin too many others. In other scripts two characters are a whole stem.
      prefix: (term) => term.length > 2 || /[^\p{ASCII}]/u.test(term),
      fuzzy: (term) => term.length > 4 && 0.25,
    },
  })
  for (const tool of tools) {
    const parameters = Object.keys(jsonSchemaOf(tool).properties ?? {}).join(' ')
    index.add({ name: tool.name, description: tool.description, parameters })
  }
  if (first) indexes.set(first, { tools, index })
  return index
}

/** Splits `createIssue`, `create_issue` and `getHTTPStatus` too, and drops case and accents. */
function wordsOf(text: string): string[] {
  segmenter ??= new Intl.Segmenter('en', { granularity: 'word' })
  const plain = text
    .normalize('NFKD')
    .replace(/[\u0300-\u036f]/g, '')
    .normalize('NFC')
  return plain.split(/[^\p{L}\p{M}\p{N}]+/u).flatMap((run) => {
    // A whole run counts too, so that "github" finds "GitHub".
    const humps = run.split(/(?<=[\p{Ll}\p{N}])(?=\p{Lu})|(?<=\p{Lu})(?=\p{Lu}\p{Ll}{2})/u)
    const segments = /^\w*$/.test(run) ? [] : [...(segmenter?.segment(run) ?? [])]
    const words = [run, ...humps, ...segments.map(({ segment }) => segment)]
    return [...new Set(words.map((word) => word.toLowerCase()))].filter(Boolean)
  })
}
