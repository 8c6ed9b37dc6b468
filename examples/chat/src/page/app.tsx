/** @jsxImportSource react */
import { generateId } from 'ai'
import { useState, useSyncExternalStore } from 'react'
import { USERS } from '../api.js'
import { Conversation } from './conversation.js'
import { request } from './request.js'
import { Sidebar } from './sidebar.js'
import { useDesk } from './use-desk.js'

function onHashChange(listener: () => void) {
  addEventListener('hashchange', listener)
  return () => removeEventListener('hashchange', listener)
}

/** The address names the conversation, so a reload or a second tab opens the same one. */
function conversationId(): string {
  if (!/^#[\w-]{1,64}$/.test(location.hash)) history.replaceState(null, '', `#${generateId()}`)
  return location.hash.slice(1)
}

export function App() {
  const { desk, offline, refresh } = useDesk()
  const id = useSyncExternalStore(onHashChange, conversationId)
  const [listOpen, setListOpen] = useState(false)
  // If it fails, so does the refresh, which says that the server is away.
  const session = (path: string, method: string) =>
    void request(`/api/session${path}`, method).then(refresh, refresh)
  const notice = (
    <p className="offline" role="alert">
      {offline && 'The server does not answer. This page goes on by itself when it is back.'}
    </p>
  )

  if (!desk) return notice
  if (!desk.userId) {
    return (
      <main className="sign-in">
        {notice}
        <h1 className="brand">Juniper support</h1>
        <p>
          This sign-in is only a stand-in: there are no passwords. Each customer has their own
          conversations and orders.
        </p>
        {Object.entries(USERS).map(([userId, name]) => (
          <button key={userId} className="primary" onClick={() => session(`/${userId}`, 'PUT')}>
            Continue as {name}
          </button>
        ))}
      </main>
    )
  }

  const summary = desk.conversations.find(({ threadId }) => threadId === id)
  return (
    <div className="desk" data-list-open={listOpen}>
      <header className="top">
        <h1 className="brand">Juniper support</h1>
        <button
          aria-expanded={listOpen}
          aria-controls="list"
          onClick={() => setListOpen(!listOpen)}
        >
          Conversations
        </button>
      </header>
      <Sidebar
        conversations={desk.conversations}
        currentId={id}
        name={USERS[desk.userId]}
        onOpen={() => setListOpen(false)}
        onSignOut={() => session('', 'DELETE')}
      />
      <main>
        <p className="model">
          {desk.model
            ? `The model is ${desk.model}.`
            : 'The model is a script that knows a few words.'}{' '}
          The shop is made up, and no money moves.
        </p>
        {notice}
        <Conversation
          key={`${desk.userId}/${id}`}
          id={id}
          updatedAt={summary?.updatedAt}
          offline={offline}
        />
      </main>
    </div>
  )
}
