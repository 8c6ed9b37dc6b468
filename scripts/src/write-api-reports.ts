import { join } from 'node:path'
import { entryPoints, writeReport } from './api-reports.js'
import { root } from './workspace.js'

for (const entry of entryPoints()) writeReport(entry, join(root, 'api'))
