/** Like `fetch`, but it throws for an error status, and for a server that hangs. */
export async function request(path: string, method = 'GET'): Promise<Response> {
  const response = await fetch(path, { method, signal: AbortSignal.timeout(10_000) })
  if (!response.ok) throw new Error(await response.text())
  return response
}
