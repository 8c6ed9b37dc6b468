/** @jsxImportSource react */
import type { DeskMessage } from '../api.js'
import { firstClick } from './first-click.js'

type Part = DeskMessage['parts'][number]
type Call = Extract<Part, { type: 'dynamic-tool' }>
type Progress = Extract<Part, { type: 'data-progress' }>['data']

export interface CardProps {
  call: Call
  progress: Progress | undefined
  /** Whether the page has lost the server, and so cannot know what the call is doing. */
  isCutOff: boolean
  onAnswer: (approvalId: string, approved: boolean) => void
}

/** A model may also call the runner's own tools, or one that does not exist. */
const TITLES = new Map([
  ['list_orders', 'Look up your orders'],
  ['track_parcel', 'Track order'],
  ['open_ticket', 'Ticket to the team'],
  ['check_stock', 'Check stock for order'],
  ['refund', 'Refund order'],
  ['wait', 'Wait for a background job'],
  ['cancel_call', 'Cancel a background job'],
])

export function CallCard({ call, progress, isCutOff, onAnswer }: CardProps) {
  const title = titleOf(call)
  const [tone, state] = stateOf(call, progress, isCutOff)
  return (
    <article className={`card ${tone}`} aria-label={title}>
      <header>
        <h3>{title}</h3>
        <span className="state">{state}</span>
      </header>
      {progress && tone !== 'quiet' && <Live progress={progress} />}
      {progress?.background && tone === 'busy' && (
        <small>The conversation goes on meanwhile, and the result will come by itself.</small>
      )}
      {call.toolName === 'open_ticket' && call.state === 'output-available' && (
        <Letter {...call.input} />
      )}
      {call.state === 'output-error' && !progress?.stopped && (
        <p className="text">{call.errorText}</p>
      )}
      {call.toolName === 'refund' && progress?.stopped && (
        <small>If you had approved it, it may be paid. To check, say “Show my orders”.</small>
      )}
      {call.state === 'approval-requested' && (
        // Neither takes the focus, so an Enter that was meant for something else cannot approve.
        <div className="answers">
          <button
            className="primary"
            aria-disabled={isCutOff}
            onClick={firstClick(() => onAnswer(call.approval.id, true))}
          >
            Approve refund
          </button>
          <button
            aria-disabled={isCutOff}
            onClick={firstClick(() => onAnswer(call.approval.id, false))}
          >
            Decline
          </button>
        </div>
      )}
    </article>
  )
}

/** A call's latest progress. Its tool's name narrows it to that tool's `progress` schema. */
function Live({ progress: { toolName, data } }: { progress: Progress }) {
  if (!data) return null
  switch (toolName) {
    case 'track_parcel':
    case 'check_stock':
      return (
        <div className="steps">
          <span>{data.label}…</span>
          <small>
            {data.done} of {data.total} done
          </small>
          <progress aria-label={data.label} value={data.done} max={data.total} />
        </div>
      )
    case 'open_ticket':
      return <Letter {...data} />
    case 'refund':
      return (
        <dl className="staged">
          <dt>Item</dt>
          <dd>{data.item}</dd>
          <dt>Amount</dt>
          <dd>
            <strong>{data.amount}</strong>
          </dd>
          <dt>Back to</dt>
          <dd>{data.card}</dd>
        </dl>
      )
    default:
      return null
  }
}

function Letter({ subject, body }: { subject: string; body: string }) {
  return (
    <div className="letter">
      <strong>{subject}</strong>
      <p className="text">{body}</p>
    </div>
  )
}

function titleOf({ toolName, input }: Call): string {
  // The arguments of a call that failed may be anything.
  const { orderId } = (input ?? {}) as { orderId?: unknown }
  const title = TITLES.get(toolName) ?? toolName
  return typeof orderId === 'string' ? `${title} ${orderId}` : title
}

function stateOf(call: Call, progress: Progress | undefined, isCutOff: boolean) {
  if (call.state === 'output-available') return ['done', '✓ Done']
  if (call.state === 'output-denied') return ['quiet', 'Declined']
  if (progress?.stopped) return ['quiet', 'Stopped']
  if (call.state === 'output-error') return ['failed', 'Failed']
  if (call.state === 'approval-requested') return ['asking', 'Needs your answer']
  if (isCutOff) return ['quiet', 'Waiting for the server']
  if (call.state === 'input-streaming') return ['busy', 'Being written']
  return ['busy', progress?.background ? 'In the background' : 'Working']
}
