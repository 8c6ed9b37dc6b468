// NOT a real sign-in: a cookie names the user, and anybody may set it. Put your sessions here.

import { Hono } from 'hono'
import { deleteCookie, setCookie } from 'hono/cookie'
import { parse } from 'hono/utils/cookie'
import { USERS, type UserId } from '../api.js'

const COOKIE = 'desk_user'

const isUser = (id: string | undefined): id is UserId =>
  id !== undefined && Object.hasOwn(USERS, id)

export function signedIn(request: Request): UserId | null {
  const id = parse(request.headers.get('cookie') ?? '', COOKIE)[COOKIE]
  return isUser(id) ? id : null
}

export const session = new Hono()
  .put('/:userId', (c) => {
    const id = c.req.param('userId')
    if (!isUser(id)) return c.text('There is no such user.', 404)
    setCookie(c, COOKIE, id, { httpOnly: true, sameSite: 'Strict' })
    return c.body(null, 204)
  })
  .delete('/', (c) => {
    deleteCookie(c, COOKIE)
    return c.body(null, 204)
  })
