import { randomUUID } from 'node:crypto'
import * as fs from 'node:fs'
import { join } from 'node:path'
import { z } from 'zod'

const bytes = z.base64().transform((text) => Buffer.from(text, 'base64'))
const savedEdit = z.object({ path: z.string(), before: bytes, after: bytes })

/**
 * Gives a file new text. It stays the same file, so it keeps its hard links, owner, permissions
 * and extended attributes. Meanwhile the edit is kept in `recoveryFolder`, for `mendTornFiles`.
 */
export function writeInPlace(path: string, text: string, recoveryFolder?: string): void {
  const before = fs.readFileSync(path)
  const after = Buffer.from(text)
  const record = recoveryFolder && join(recoveryFolder, `edit-${randomUUID()}.json`)
  if (record) {
    const edit = { path, before: before.toString('base64'), after: after.toString('base64') }
    fs.writeFileSync(record, JSON.stringify(edit), { flush: true, mode: 0o600 })
  }
  try {
    overwrite(path, after)
  } catch (error) {
    // On a full disk, the old text still fits where it was.
    overwrite(path, before)
    throw error
  } finally {
    if (record) fs.rmSync(record, { force: true })
  }
}

/** Completes each write that a crash has left half done, and gives the paths of those files. */
export function mendTornFiles(recoveryFolder: string): string[] {
  const names = fs.existsSync(recoveryFolder) ? fs.readdirSync(recoveryFolder) : []
  return names.flatMap((name) => {
    if (!/^edit-[\da-f-]{36}\.json$/.test(name)) return []
    const record = join(recoveryFolder, name)
    const edit = tornEdit(record)
    if (edit) overwrite(edit.path, edit.after)
    fs.rmSync(record, { force: true })
    return edit?.path ?? []
  })
}

/** A torn file is the start of its new text and the rest of its old. Any other is left alone. */
function tornEdit(record: string): z.output<typeof savedEdit> | undefined {
  try {
    const edit = savedEdit.parse(JSON.parse(fs.readFileSync(record, 'utf8')))
    const now = fs.readFileSync(edit.path)
    if (now.equals(edit.before) || now.equals(edit.after)) return undefined
    let written = 0
    while (written < now.length && now[written] === edit.after[written]) written++
    return now.subarray(written).equals(edit.before.subarray(written)) ? edit : undefined
  } catch {
    // The file has been removed since, or the record is half written, so the edit had not begun.
    return undefined
  }
}

/** Synchronous, and cut to length last, so that the file is never empty or left waiting half done. */
function overwrite(path: string, content: Buffer): void {
  const file = fs.openSync(path, 'r+')
  try {
    fs.writeFileSync(file, content)
    fs.ftruncateSync(file, content.length)
    fs.fsyncSync(file)
  } finally {
    fs.closeSync(file)
  }
}
