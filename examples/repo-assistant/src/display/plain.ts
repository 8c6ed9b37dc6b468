import { updateRows, type CallRow, type View } from './calls.js'
import { oneLine, printable, seconds } from './text.js'

const PROGRESS_EVERY_MS = 400

/** Prints a run as plain lines, for a pipe or a log. */
export function plainView(): View {
  const rows = new Map<string, CallRow>()
  const reportedAt = new WeakMap<CallRow, number>()
  let startedAt: number | undefined
  let time = 0
  let text = ''

  const print = (who: string, what: string) =>
    console.log(`${seconds(time).padStart(9)}  ${who.trim()}: ${what}`.trimEnd())
  function printText(): void {
    if (text.trim()) for (const line of text.trim().split('\n')) print('model', line)
    text = ''
  }

  return {
    add(event) {
      time = event.time - (startedAt ??= event.time)
      if (event.type === 'text-delta') text += printable(event.delta)
      if (event.type === 'tool-call-start' || event.type.startsWith('model-')) printText()
      if (event.type === 'model-end') print('model', '(end of turn)')
      if (event.type === 'model-error' && event.willRetry) print('model', '(failed, trying again)')

      const row = updateRows(rows, event)
      if (!row) return
      const who = `${row.name} ${row.subject}`
      const note = row.progress?.note ?? ''
      if (event.type === 'tool-start') print(who, event.early ? 'started early' : 'started')
      if (event.type === 'tool-discard') print(who, `discarded: ${oneLine(event.reason)}`)
      if (
        event.type === 'tool-progress' &&
        time >= (reportedAt.get(row) ?? -Infinity) + PROGRESS_EVERY_MS
      ) {
        reportedAt.set(row, time)
        print(who, note)
      }
      if (event.type === 'tool-end') {
        const parts = event.error ? [event.status, row.outcome] : ['done', note, row.outcome]
        print(who, parts.filter(Boolean).join(', '))
      }
    },
    close: printText,
  }
}
