import truncate from 'cli-truncate'
import wrap from 'wrap-ansi'
import { updateRows, type CallRow, type View } from './calls.js'
import { columns, paint, printable } from './text.js'

const FRAME_MS = 40
const SPINNER = '⠋⠙⠹⠸⠼⠴⠦⠧⠇⠏'
const LABEL_WIDTH = 20

/** Draws text and progress bars in a terminal. Without `keep`, it leaves nothing on the screen. */
export function liveView({ keep }: { keep: boolean }): View {
  const rows = new Map<string, CallRow>()
  let finished: string[] = []
  let text = ''
  let modelWriting = false
  let height = 0
  let frame = 0

  const textLines = () =>
    wrap(text, Math.max(10, columns() - 3), { hard: true, trim: false }).split('\n')
  function endText(): void {
    if (text.trim()) finished.push(...textLines().map(indent))
    text = ''
  }
  function endTurn(): void {
    finished.push(...[...rows.values()].map((row) => drawRow(row, frame)))
    rows.clear()
    endText()
  }

  /** Finished lines scroll away. Only those that fit the screen are redrawn, as the cursor cannot leave it. */
  function draw(): void {
    const lines = textLines()
    text = lines.pop() ?? ''
    finished.push(...lines.map(indent))
    const live = [
      ...[...rows.values()].map((row) => drawRow(row, frame)),
      ...(text ? [indent(text)] : []),
      ...(modelWriting ? [paint('dim', `  ${spinner(frame)} the model is writing`)] : []),
    ]
      .slice(-Math.max(1, (process.stdout.rows || 24) - 1))
      .map((line) => truncate(line, columns() - 1))
    const erase = `\r${height > 0 ? `\x1b[${height}A` : ''}\x1b[J`
    process.stdout.write(erase + [...(keep ? finished : []), ...live, ''].join('\n'))
    finished = []
    height = live.length
    frame++
  }
  const timer = setInterval(draw, FRAME_MS)

  return {
    add(event) {
      if (event.type === 'model-start') endTurn()
      if (event.type.startsWith('model-')) modelWriting = event.type === 'model-start'
      if (event.type === 'model-error' && event.willRetry) text = 'The stream failed. Trying again.'
      if (event.type === 'text-delta') text += printable(event.delta)
      if (event.type === 'tool-call-start') endText()
      updateRows(rows, event)
    },
    close() {
      clearInterval(timer)
      modelWriting = false
      endTurn()
      draw()
    },
  }
}

function drawRow(
  { name, subject, state, early, progress, outcome }: CallRow,
  frame: number,
): string {
  const label = fit(`${name} ${subject}`, LABEL_WIDTH)
  if (state === 'failed') return `  ${paint('red', '✗')} ${label} ${paint('red', outcome)}`
  const width = Math.max(4, Math.min(24, columns() - 70))
  const track = (length: number) => paint('dim', '─'.repeat(length))
  if (state === 'waiting')
    return `  ${paint('dim', '·')} ${label} ${track(width)} ${paint('dim', 'waiting')}`

  const colour = early && state === 'running' ? 'yellow' : 'green'
  const share = state === 'ok' ? 1 : progress?.total && progress.done / progress.total
  // While the total is unknown, a short piece moves along the track.
  const length = share === undefined ? 3 : Math.round(share * width)
  const from = share === undefined ? Math.floor(frame / 2) % (width - length + 1) : 0
  const bar = track(from) + paint(colour, '━'.repeat(length)) + track(width - from - length)
  const mark = paint(colour, state === 'ok' ? '✓' : spinner(frame))
  const tail = paint('yellow', state === 'ok' ? outcome : early ? 'early' : '')
  const line = `  ${mark} ${label} ${bar} ${(progress?.note ?? '').padEnd(25)} ${tail}`
  return truncate(line.trimEnd(), columns() - 1)
}

/** Cuts or pads to a width in columns, of which a wide character takes two. */
function fit(text: string, width: number): string {
  return truncate(truncate(text, width) + ' '.repeat(width + 1), width, { truncationCharacter: '' })
}

function spinner(frame: number): string {
  return SPINNER.charAt(Math.floor(frame / 2) % SPINNER.length)
}

function indent(line: string): string {
  return `  ${line}`
}
