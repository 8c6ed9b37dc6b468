import { missingProgram } from '@forerun/example-temporal/dev-server'
import { joinReports, type Report } from '../report.js'
import { withServers } from '../server.js'

/** Measures durable runs on a real Temporal server. */
export async function benchmarkTemporal(): Promise<Report> {
  const skipped = missingProgram()
  if (skipped) return { rows: [], tables: [], skipped }
  // Temporal's worker is large, and the other parts should not have it in their heap.
  const { withCluster } = await import('./cluster.js')
  const { measureSpeed } = await import('./speed.js')
  const { measureKills, measureLongRun } = await import('./endurance.js')

  const reports: Report[] = []
  await withServers([{ scenario: 'S1', paced: true }], ([served]) =>
    withCluster(served?.baseURL ?? '', async (cluster) => {
      for (const measure of [measureSpeed, measureKills, measureLongRun]) {
        reports.push(await measure(cluster))
        await cluster.whole()
      }
    }),
  )
  return joinReports(reports)
}
