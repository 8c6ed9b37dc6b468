import { useRef, useState } from 'preact/hooks'
import type { Race } from './race.js'
import { SteadyButton } from './steady-button.js'
import { FIXED_REQUEST } from './words.js'

/** The request, Run or Stop, and the ways to open and save a cassette. */
export function Controls({ race }: { race: Race }) {
  const { live, info, cassette, active } = race
  const [typed, setTyped] = useState<string>()
  const picker = useRef<HTMLInputElement>(null)
  const opener = useRef<HTMLButtonElement>(null)
  // A script and a cassette say the same whatever they are asked.
  const editable = live?.kind === 'real' && !cassette
  const prompt = (editable ? typed : info?.prompt) ?? live?.prompt ?? ''

  const run = () => void race.start(cassette ? { cassette } : { prompt })
  function submit(event: Event) {
    event.preventDefault()
    if (!active) run()
  }
  function save(event: Event) {
    event.preventDefault()
    if (!active) void race.save()
  }
  function eject() {
    opener.current?.focus()
    race.eject()
  }
  function pick({ currentTarget: input }: { currentTarget: HTMLInputElement }) {
    const file = input.files?.[0]
    if (file) void race.start({ cassette: file })
    // Or the same file could not be picked twice.
    input.value = ''
  }

  return (
    <form class="controls" onSubmit={submit}>
      {editable ? (
        <input
          class="request"
          aria-label="Request"
          readOnly={active}
          value={prompt}
          onInput={(event) => setTyped(event.currentTarget.value)}
        />
      ) : (
        <div class="fixed-request">
          <q dir="auto">{prompt}</q>
          <small>{FIXED_REQUEST[cassette ? 'cassette' : 'scripted']}</small>
        </div>
      )}
      <SteadyButton
        id="run"
        class={active ? 'stop' : 'primary'}
        title={active ? 'Esc' : undefined}
        startsReady
        onPress={active ? () => race.stop() : run}
      >
        {active ? 'Stop' : 'Run'}
      </SteadyButton>
      <div class="cassettes">
        <button
          ref={opener}
          type="button"
          title="Or drop one on the page"
          onClick={() => picker.current?.click()}
        >
          Open cassette
        </button>
        <input ref={picker} type="file" accept=".json,application/json" hidden onChange={pick} />
        {cassette ? (
          <button type="button" onClick={eject}>
            Eject cassette
          </button>
        ) : (
          <a
            class="button"
            role="link"
            aria-disabled={!info || active}
            href={info && !active ? `/api/races/${info.id}/cassette` : undefined}
            onClick={save}
          >
            Save cassette
          </a>
        )}
      </div>
    </form>
  )
}
