// Which parts to leave out, try by try. A refused request is free, but the first that is taken is
// the turn. So the tries go from the smallest loss to the largest, and there are few of them.

import type { ContentPart, Message } from '@forerun/tool-context'
import { isSafetyStop } from '../adapter/safety-stop.js'
import type { ModelError } from '../errors.js'
import { isModels } from '../model/history.js'
import { partsOf, payloadOf, type Place } from './parts.js'

/** An image, a file or a long text of a request. */
export interface Suspect {
  place: Place
  type: ContentPart['type']
  size: number
  /** Whether it came after the model's last turn, so that no server is known to have taken it. */
  isNew: boolean
}

/** A shorter text is never what makes a request too large. */
const LONG_TEXT = 50_000
const TOO_LARGE = /(request|payload|body|entity)\W[^.]{0,30}(too large|size)|string too long/i
const TOO_MANY =
  /too (many|much)|many-image|(at most|up to|maximum of) \d+ (image|doc|file)|number of/i
const ABOUT_SETTINGS =
  /max_\w*tokens|temperature|top_[pk]|tool|function|schema|thinking|reasoning|role|unsupported parameter/i
/** How many tries look for one bad part among the new parts, and how many among the older. */
const GROUPS = 4

/** The sets of parts to leave out, in order. There are none if content cannot be the cause. */
export function trialsFor(error: ModelError, messages: readonly Message[]): Suspect[][] {
  const suspects = suspectsOf(messages)
  const { reason, status, providerCode = '', message } = error
  if (isSafetyStop(`${providerCode} ${message}`)) return []
  const isUnexplained = reason === undefined
  if (
    status === 413 ||
    ((isUnexplained || reason === 'content_refused') && TOO_LARGE.test(message))
  ) {
    return distinct([overwhelming(suspects), ...oldestFirst(suspects)])
  }

  const attached = suspects.filter(({ type }) => type !== 'text')
  if (reason === 'content_refused') {
    const named = namedIn(message, attached)
    return distinct([...(TOO_MANY.test(message) ? oldestFirst(named) : oneByOne(named)), attached])
  }
  if (!isUnexplained || attached.length === 0 || ABOUT_SETTINGS.test(message)) return []
  // The server gave no cause. The same request goes first, so that a passing fault costs no part.
  const newCount = attached.filter(({ isNew }) => isNew).length
  const roomForNew = attached.filter(({ isNew }) => !isNew).slice(0, newCount)
  return [[], ...distinct([roomForNew, ...oneByOne(attached)])]
}

/** The parts that a request could do without, oldest first. */
function suspectsOf(messages: readonly Message[]): Suspect[] {
  const lastTurn = messages.findLastIndex(isModels)
  return messages.flatMap((message, at) =>
    partsOf(message).flatMap((part, index): Suspect[] => {
      const size = payloadOf(part).length
      if (part.type === 'text' && size < LONG_TEXT) return []
      return [{ place: [at, index], type: part.type, size, isNew: at > lastTurn }]
    }),
  )
}

/** The parts of the type that the error speaks of. */
function namedIn(message: string, attached: Suspect[]): Suspect[] {
  const [image, file] = [/image/i.test(message), /pdf|document/i.test(message)]
  const named = attached.filter(({ type }) => (type === 'image' ? image : file))
  return named.length > 0 ? named : attached
}

/** The one part that makes up nearly all of the request, if there is one. */
function overwhelming(parts: Suspect[]): Suspect[] {
  const total = parts.reduce((sum, { size }) => sum + size, 0)
  return parts.filter(({ size }) => size > 0.8 * total)
}

/** For a limit on the whole request. A share goes at once, so that the next turns have room too. */
function oldestFirst(parts: Suspect[]): Suspect[][] {
  const counts = [0.25, 0.5, 0.75].map((share) => Math.ceil(share * parts.length))
  const someOfThem = counts.filter((count) => count < parts.length)
  return [...someOfThem, parts.length - 1, parts.length].map((count) => parts.slice(0, count))
}

/** For a part that is bad in itself. It is most likely a new one, and a large one. */
function oneByOne(parts: Suspect[]): Suspect[][] {
  const bySize = parts.toSorted((a, b) => b.size - a.size)
  const fresh = bySize.filter(({ isNew }) => isNew)
  const older = bySize.filter(({ isNew }) => !isNew)
  return [
    ...groupsOf(fresh),
    largerHalf(fresh),
    fresh,
    ...groupsOf(older),
    largerHalf(bySize),
    parts,
  ]
}

function largerHalf(bySize: Suspect[]): Suspect[] {
  return bySize.slice(0, Math.ceil(bySize.length / 2))
}

function groupsOf(parts: Suspect[]): Suspect[][] {
  const size = Math.ceil(parts.length / GROUPS)
  return Array.from({ length: GROUPS }, (_, at) => parts.slice(at * size, (at + 1) * size))
}

/** Without the sets that an earlier one holds whole, since those would be refused too. */
function distinct(sets: Suspect[][]): Suspect[][] {
  const tried = sets.map((set) => new Set(set))
  const isTried = (set: Suspect[], at: number) =>
    tried.slice(0, at).some((earlier) => set.every((part) => earlier.has(part)))
  return sets.filter((set, at) => set.length > 0 && !isTried(set, at))
}
