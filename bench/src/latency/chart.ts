/** The bars of one scenario. */
export interface Group {
  title: string
  idealMs: number
  bars: { label: string; ms: number; early: boolean }[]
}

const WIDTH = 720
const BARS_AT = 180
const BARS_WIDTH = 470
const LINE = 22
const HEAD = 66

// It has its own background, since a page's theme need not be the one that the browser prefers.
const STYLE = `
svg { --page: #ffffff; --ink: #1f2328; --soft: #59636e; --early: #0969da; --waits: #afb8c1 }
@media (prefers-color-scheme: dark) {
  svg { --page: #0d1117; --ink: #f0f6fc; --soft: #9198a1; --early: #4493f8; --waits: #57606a }
}
text { font: 13px system-ui, sans-serif; fill: var(--ink) }
.title { font-weight: 600; font-size: 14px }
.soft { fill: var(--soft) }
.page { fill: var(--page) }
.early { fill: var(--early) }
.waits { fill: var(--waits) }
line { stroke: var(--ink); stroke-dasharray: 3 3 }
`

/** Draws wall times as an SVG bar chart, on one scale. */
export function drawChart(groups: readonly Group[]): string {
  const longest = Math.max(...groups.flatMap(({ bars }) => bars.map(({ ms }) => ms)))
  const length = (ms: number) => Math.round((ms / longest) * BARS_WIDTH)
  const seconds = (ms: number) => `${(ms / 1000).toFixed(2)} s`
  const shapes: string[] = []
  let y = HEAD
  for (const { title, idealMs, bars } of groups) {
    const ideal = BARS_AT + length(idealMs)
    const top = y + LINE
    shapes.push(
      `<text class="title" x="16" y="${y + 14}">${title}</text>`,
      `<text class="soft" x="${ideal}" y="${y + 14}" text-anchor="middle">ideal ${seconds(idealMs)}</text>`,
    )
    for (const { label, ms, early } of bars) {
      y += LINE
      shapes.push(
        `<text x="${BARS_AT - 10}" y="${y + 13}" text-anchor="end">${label}</text>`,
        `<rect class="${early ? 'early' : 'waits'}" x="${BARS_AT}" y="${y}" width="${length(ms)}" height="17" rx="2"/>`,
        `<text x="${BARS_AT + length(ms) + 8}" y="${y + 13}">${seconds(ms)}</text>`,
      )
    }
    shapes.push(`<line x1="${ideal}" x2="${ideal}" y1="${top - 4}" y2="${y + LINE}"/>`)
    y += LINE + 16
  }
  const heading = 'Wall time of a two-turn run, on a paced script (shorter is better)'
  return `<svg xmlns="http://www.w3.org/2000/svg" width="${WIDTH}" height="${y}" viewBox="0 0 ${WIDTH} ${y}" role="img">
<title>${heading}</title>
<style>${STYLE}</style>
<rect class="page" width="${WIDTH}" height="${y}" rx="6"/>
<text class="title" x="16" y="26">${heading}</text>
<rect class="early" x="16" y="37" width="12" height="12" rx="2"/>
<text class="soft" x="34" y="48">tools may start early</text>
<rect class="waits" x="190" y="37" width="12" height="12" rx="2"/>
<text class="soft" x="208" y="48">tools wait for the turn to end</text>
${shapes.join('\n')}
</svg>
`
}
