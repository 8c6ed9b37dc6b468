import { isUtf8 } from 'node:buffer'
import { writeFileSync } from 'node:fs'
import { lstat, mkdir, readdir, readFile, realpath, stat } from 'node:fs/promises'
import { basename, dirname, isAbsolute, join, relative, resolve, sep } from 'node:path'
import { writeInPlace } from './write-in-place.js'

const MAX_FILE_BYTES = 512 * 1024
const PRIVATE = [
  /^node_modules$/i,
  /^id_(rsa|dsa|ecdsa|ed25519)/i,
  /^(secrets?|credentials?)((\.\w+)?\.(json|ya?ml|toml|ini|txt))?$/i,
  /\.(env|pem|key|p12|pfx|jks|ppk|keystore|tfvars|tfstate)$/i,
]
const BACKUP_ENDING = /(\.(bak|backup|old|orig|save)|~)$/i

/** Whether a name is hidden, a dependency, or usual for a file of secrets or its backup. */
function isPrivate(name: string): boolean {
  const original = name.replace(BACKUP_ENDING, '')
  return name.startsWith('.') || PRIVATE.some((pattern) => pattern.test(original))
}

/** A folder that paths from a model cannot leave, whether by `..`, an absolute path or a link. */
export class Folder {
  private constructor(
    readonly root: string,
    readonly recoveryFolder?: string,
  ) {}

  /** Throws unless `path` is a folder. */
  static async open(path: string): Promise<Folder> {
    const found = await stat(path).catch(() => undefined)
    if (!found?.isDirectory()) throw new Error(`There is no folder at ${path}.`)
    return new Folder(await realpath(path))
  }

  /** The same folder, whose writes `mendTornFiles(recoveryFolder)` completes after a crash. */
  withRecovery(recoveryFolder: string): Folder {
    return new Folder(this.root, recoveryFolder)
  }

  /** The paths of the files, shallow ones first, in a fixed order. Links are not followed. */
  async *files(): AsyncGenerator<string> {
    const folders = ['']
    for (const folder of folders) {
      const entries = await readdir(join(this.root, folder), { withFileTypes: true }).catch(
        () => [],
      )
      for (const entry of entries.sort((a, b) => (a.name < b.name ? -1 : 1))) {
        if (isPrivate(entry.name)) continue
        if (entry.isDirectory()) folders.push(`${folder}${entry.name}/`)
        else if (entry.isFile()) yield folder + entry.name
      }
    }
  }

  /** The text of a file. It throws for anything else, in words that the model can act on. */
  async read(path: string): Promise<string> {
    return new TextDecoder().decode(await this.#bytes(path))
  }

  /** Text that can be written back without changing a byte, or nothing if there is no such file. */
  async readExactly(path: string): Promise<string | undefined> {
    if (!(await this.#exists(path))) return undefined
    const bytes = await this.#bytes(path)
    if (!isUtf8(bytes)) throw new Error(`"${path}" is not UTF-8.`)
    return bytes.toString()
  }

  /** Where `path` leads, after any links. It throws if nothing is there, or that is out of bounds. */
  async find(path: string): Promise<string> {
    const real = await realpath(this.locate(path)).catch(() => undefined)
    if (!real) throw new Error(`There is no file "${path}".`)
    return this.#check(real, path)
  }

  /** Where `path` points, by its text alone. It throws if that is out of bounds. */
  locate(path: string): string {
    return this.#check(resolve(this.root, path), path)
  }

  /** Whether the file tools could reach `path`, by its text alone. */
  reaches(path: string): boolean {
    try {
      return Boolean(this.locate(path))
    } catch {
      return false
    }
  }

  /** Gives a file this text. A new one gets the folders above it. */
  async write(path: string, text: string): Promise<void> {
    const isNew = !(await this.#exists(path))
    const target = await (isNew ? this.#makeParents(path) : this.#findFile(path))
    if (isNew) writeFileSync(target, '', { flag: 'wx' })
    writeInPlace(target, text, this.recoveryFolder)
  }

  async #exists(path: string): Promise<boolean> {
    return (await lstat(this.locate(path)).catch(() => undefined)) !== undefined
  }

  async #findFile(path: string): Promise<string> {
    const real = await this.find(path)
    if (!(await stat(real)).isFile()) throw new Error(`"${path}" is not a file.`)
    return real
  }

  /** Makes the folders above `path`, and gives its place in them. */
  async #makeParents(path: string): Promise<string> {
    const target = this.locate(path)
    let parent = this.root
    // One level at a time, so that nothing is made beyond a link that leads out.
    for (const name of relative(this.root, dirname(target)).split(sep)) {
      await mkdir(join(parent, name), { recursive: true })
      parent = this.#check(await realpath(join(parent, name)), path)
    }
    return join(parent, basename(target))
  }

  async #bytes(path: string): Promise<Buffer> {
    const real = await this.#findFile(path)
    if ((await stat(real)).size > MAX_FILE_BYTES)
      throw new Error(`"${path}" is larger than 512 KB.`)
    const bytes = await readFile(real)
    if (bytes.includes(0)) throw new Error(`"${path}" is not text.`)
    return bytes
  }

  #check(absolute: string, asked: string): string {
    const inner = relative(this.root, absolute)
    const names = inner.split(sep)
    if (names[0] === '..' || isAbsolute(inner)) throw new Error(`"${asked}" is outside the folder.`)
    if (names.some(isPrivate)) {
      throw new Error(`"${asked}" is off limits: it is hidden, a dependency or may hold secrets.`)
    }
    return absolute
  }
}
