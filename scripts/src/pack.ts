// npm run pack -- NAME... [--to FOLDER]

import { mkdir } from 'node:fs/promises'
import { resolve } from 'node:path'
import { parseArgs } from 'node:util'
import { installLine, planInstall } from './install-plan.js'
import { exec, pnpm, root } from './workspace.js'

try {
  const { values, positionals } = parseArgs({
    allowPositionals: true,
    options: { to: { type: 'string', default: 'tarballs' } },
  })
  const plan = planInstall(positionals)
  const folder = resolve(root, values.to)
  await mkdir(folder, { recursive: true })

  console.error(`Building and packing ${plan.packages.map(({ id }) => id).join(', ')}.`)
  const filters = plan.packages.map(({ manifest }) => `--filter=${manifest.name}`)
  await exec('npm', ['run', 'build', '--', ...filters])
  // Without scripts, because each `prepack` would build its package and those beneath it again.
  const options = ['--config.ignore-scripts=true', '--pack-destination', folder]
  await pnpm(['-r', ...filters, 'pack', ...options])

  console.error('\nRun this in your app:\n')
  console.log(installLine(plan, folder))
} catch (error) {
  console.error(error instanceof Error ? error.message : error)
  process.exitCode = 1
}
