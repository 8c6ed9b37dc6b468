/** @jsxImportSource react */
import type { ThreadSummary } from '@forerun/threads'

const STATUS = { idle: '', running: 'Working', waiting: 'Needs your answer' }

interface Props {
  conversations: ThreadSummary[]
  currentId: string
  name: string
  onOpen: () => void
  onSignOut: () => void
}

export function Sidebar({ conversations, currentId, name, onOpen, onSignOut }: Props) {
  return (
    <nav id="list" aria-label="Conversations">
      <a className="button" href="#" onClick={onOpen}>
        New conversation
      </a>
      <ul>
        {conversations.map(({ threadId, title, status }) => (
          <li key={threadId}>
            <a
              href={`#${threadId}`}
              aria-current={threadId === currentId && 'page'}
              onClick={onOpen}
            >
              <span className="title">{title ?? 'Untitled'}</span>
              <small className={status}>{STATUS[status]}</small>
            </a>
          </li>
        ))}
      </ul>
      <footer>
        <span>Signed in as {name}</span>
        <button onClick={onSignOut}>Sign out</button>
      </footer>
    </nav>
  )
}
