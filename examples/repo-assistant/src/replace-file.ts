import { rename, rm, writeFile } from 'node:fs/promises'

/**
 * Writes a file of this program's own, so that a crash leaves the old text or the new. The staging
 * file has a fixed name, so the next write takes away one that a crash has left.
 */
export async function replaceFile(path: string, text: string): Promise<void> {
  const staging = `${path}.new`
  try {
    await writeFile(staging, text, { flush: true, mode: 0o600 })
    await rename(staging, path)
  } finally {
    await rm(staging, { force: true })
  }
}
