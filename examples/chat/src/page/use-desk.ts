import { useCallback, useEffect, useRef, useState } from 'react'
import type { Desk } from '../api.js'
import { request } from './request.js'

const EVERY_MS = 1500

/** Who is signed in, and their conversations. It asks again and again, since other tabs change both. */
export function useDesk() {
  const [desk, setDesk] = useState<Desk>()
  const [offline, setOffline] = useState(false)
  const timer = useRef(0)
  const latest = useRef(0)

  const refresh = useCallback(async function refresh() {
    clearTimeout(timer.current)
    const mine = ++latest.current
    const fresh = await request('/api/desk')
      .then((response) => response.json() as Promise<Desk>)
      .catch(() => undefined)
    if (mine !== latest.current) return
    if (fresh) setDesk(fresh)
    setOffline(!fresh)
    timer.current = window.setTimeout(() => void refresh(), EVERY_MS)
  }, [])
  useEffect(() => void refresh(), [refresh])

  return { desk, offline, refresh }
}
