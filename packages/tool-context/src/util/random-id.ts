/** A call for random numbers is slow however few it gives, so ids are made in batches. */
const BATCH = 64

const unused: string[] = []

/** An id that no other has. Not `crypto.randomUUID`, which a page served over plain HTTP lacks. */
export function randomId(prefix: string): string {
  if (unused.length === 0) {
    const numbers = crypto.getRandomValues(new Uint32Array(3 * BATCH))
    for (let at = 0; at < numbers.length; at += 3) {
      unused.push(Array.from(numbers.subarray(at, at + 3), (part) => part.toString(36)).join(''))
    }
  }
  // Processes that were restored from one snapshot hold the same batch, so the time is part of it.
  return `${prefix}_${unused.pop() ?? ''}${Date.now().toString(36)}`
}
