import { messageOf } from '@forerun/tool-context'
import { findPrograms, startPostgres } from '../../../scripts/src/postgres-server.js'
import { joinReports, type Report } from '../report.js'
import { measureEarlyField } from './early-field.js'
import { measureIdle } from './idle.js'
import { measureMany } from './many.js'
import { measureProgress } from './progress.js'
import { measureStorage } from './storage.js'

const MEASURES = [measureEarlyField, measureProgress, measureMany, measureStorage, measureIdle]

/** Measures threads on a real PostgreSQL server, with its default settings. */
export async function benchmarkThreads(): Promise<Report> {
  try {
    findPrograms()
  } catch (error) {
    return { rows: [], tables: [], skipped: messageOf(error) }
  }
  const server = await startPostgres()
  try {
    const reports: Report[] = []
    for (const measure of MEASURES) reports.push(await measure(server.url))
    return joinReports(reports)
  } finally {
    await server.remove()
  }
}
