/** Runs each piece of work after the one that was given before it has ended. */
export type Sequence = <Result>(work: () => Promise<Result>) => Promise<Result>

const sequences = new WeakMap<object, Sequence>()

/**
 * The one sequence that these servers and tools share. Over HTTP, each request gets a new server,
 * so it is the tools that tie their calls together.
 */
export function sequenceOf(owners: readonly object[]): Sequence {
  const sequence = owners.map((owner) => sequences.get(owner)).find(Boolean) ?? startSequence()
  for (const owner of owners) sequences.set(owner, sequence)
  return sequence
}

function startSequence(): Sequence {
  let last: Promise<unknown> = Promise.resolve()
  return (work) => {
    const result = last.then(work)
    last = result.catch(() => undefined)
    return result
  }
}
