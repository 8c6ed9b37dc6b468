import { existsSync, readdirSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { root } from './workspace.js'

/** A `ts` sample. A comment right above it declares what it takes for granted. */
export const SAMPLE = /(?:<!-- setup:((?:(?!-->)[^])*)-->\s*)?^ *```ts\n([^]*?)^ *```$/gm

/** Every page of the manual, with its path from the top of the checkout. */
export function docPages(): { path: string; text: string }[] {
  const inside = (folder: string) =>
    readdirSync(join(root, folder)).map((name) => join(folder, name))
  return [
    ...['README.md', 'CONTRIBUTING.md', 'bench/README.md', 'conformance/README.md'],
    ...inside('docs').filter((path) => path.endsWith('.md')),
    ...[...inside('packages'), ...inside('examples')].map((folder) => join(folder, 'README.md')),
  ]
    .filter((path) => existsSync(join(root, path)))
    .map((path) => ({ path, text: readFileSync(join(root, path), 'utf8') }))
}
