import { closeSync, fsyncSync, ftruncateSync, openSync, readFileSync, writeSync } from 'node:fs'

/**
 * Gives a file new text. It stays the same file, so it keeps its hard links, owner, permissions
 * and extended attributes, and there is no second file for a crash to leave behind.
 */
export function writeInPlace(path: string, text: string): void {
  const file = openSync(path, 'r+')
  try {
    const old = readFileSync(file)
    try {
      overwrite(file, Buffer.from(text))
    } catch (error) {
      // On a full disk, the old text still fits where it was.
      overwrite(file, old)
      throw error
    }
  } finally {
    closeSync(file)
  }
}

/** Synchronous, and cut to length last, so that the file is never empty or left waiting half done. */
function overwrite(file: number, bytes: Buffer): void {
  let done = 0
  while (done < bytes.length) done += writeSync(file, bytes, done, bytes.length - done, done)
  ftruncateSync(file, bytes.length)
  fsyncSync(file)
}
