import { spawnSync, type SpawnSyncReturns, type StdioOptions } from 'node:child_process'
import { mkdtemp, rm } from 'node:fs/promises'
import { tmpdir } from 'node:os'
import { basename, join } from 'node:path'
import { fileURLToPath } from 'node:url'
import { build, type Plugin } from 'esbuild'

/** Other contents for one file, which it has in the bundle and never on disk. */
export interface Patch {
  path: string
  contents: string
}

/**
 * Runs the command line from a bundle of the source. That is quicker than a loader, and a long run
 * is not disturbed by later edits.
 */
export async function runBundled(
  args: string[],
  { patch, ...options }: { patch?: Patch; stdio?: StdioOptions; timeout?: number },
): Promise<SpawnSyncReturns<string>> {
  const outdir = await mkdtemp(join(tmpdir(), 'forerun-simulation-'))
  try {
    await build({
      entryPoints: [fileURLToPath(new URL('cli.ts', import.meta.url))],
      outdir,
      outExtension: { '.js': '.mjs' },
      bundle: true,
      splitting: true,
      format: 'esm',
      platform: 'node',
      conditions: ['@forerun/source'],
      logLevel: 'silent',
      // Some dependencies of the SDKs are CommonJS.
      banner: {
        js: `import { createRequire as requireFor } from 'node:module'; const require = requireFor(import.meta.url);`,
      },
      plugins: [onlyHost(args), ...(patch ? [patching(patch)] : [])],
    })
    return spawnSync(process.execPath, [join(outdir, 'cli.mjs'), ...args], {
      ...options,
      encoding: 'utf8',
    })
  } finally {
    await rm(outdir, { recursive: true })
  }
}

/** Leaves out each SDK that the arguments do not name. */
function onlyHost(args: string[]): Plugin {
  return {
    name: 'only-host',
    setup(bundler) {
      bundler.onResolve({ filter: /^\.\/hosts\/(ai-sdk|openai-agents)\.js$/ }, ({ path }) =>
        args.some((arg) => path === `./hosts/${arg}.js`) ? undefined : { external: true },
      )
    },
  }
}

function patching(patch: Patch): Plugin {
  return {
    name: 'patch',
    setup(bundler) {
      const filter = new RegExp(`${basename(patch.path)}$`)
      bundler.onLoad({ filter }, ({ path }) =>
        path === patch.path ? { contents: patch.contents, loader: 'ts' } : undefined,
      )
    },
  }
}
