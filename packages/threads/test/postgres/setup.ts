import { startPostgres } from '../../../../scripts/src/postgres-server.js'

export default async function setup({ provide }) {
  const server = await startPostgres()
  provide('postgres', server.url)
  return () => server.remove()
}
