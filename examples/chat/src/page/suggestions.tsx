/** @jsxImportSource react */
import { SUGGESTIONS } from '../api.js'
import { firstClick } from './first-click.js'

interface Props {
  onPick: (text: string) => void
}

/** What an empty conversation shows. */
export function Welcome({ onPick }: Props) {
  return (
    <section className="welcome">
      <h2>How can we help?</h2>
      <p>Pick one. Then reload the page, or open it in a second tab: the work goes on.</p>
      {SUGGESTIONS.map(({ text, shows }) => (
        <button key={text} onClick={firstClick(() => onPick(text))}>
          {text} <small>{shows}</small>
        </button>
      ))}
    </section>
  )
}

export function Suggestions({ onPick }: Props) {
  return (
    <div className="suggestions" role="group" aria-label="Suggestions">
      {SUGGESTIONS.map(({ text }) => (
        <button key={text} onClick={firstClick(() => onPick(text))}>
          {text}
        </button>
      ))}
    </div>
  )
}
