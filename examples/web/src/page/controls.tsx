import { useRef, useState } from 'preact/hooks'
import type { Race } from './race.js'

/** The request, Run or Stop, and the ways to open and save a cassette. */
export function Controls({ race }: { race: Race }) {
  const { live, info, cassette, active } = race
  const [typed, setTyped] = useState<string>()
  const picker = useRef<HTMLInputElement>(null)
  // A script and a cassette say the same whatever they are asked.
  const editable = live?.kind === 'real' && !cassette
  const prompt = (editable ? typed : info?.prompt) ?? live?.prompt ?? ''

  function submit(event: Event) {
    event.preventDefault()
    if (active) race.stop()
    else void race.start(cassette ? { cassette } : { prompt })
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
          required
          readOnly={active}
          value={prompt}
          onInput={(event) => setTyped(event.currentTarget.value)}
        />
      ) : (
        <p class="request" dir="auto">
          {prompt}
        </p>
      )}
      <button id="run" class={active ? 'stop' : 'primary'} title={active ? 'Esc' : undefined}>
        {active ? 'Stop' : 'Run'}
      </button>
      <div class="cassettes">
        <button
          type="button"
          title="Or drop one on the page"
          onClick={() => picker.current?.click()}
        >
          Open cassette
        </button>
        <input ref={picker} type="file" accept=".json,application/json" hidden onChange={pick} />
        {cassette ? (
          <button type="button" onClick={() => race.reset()}>
            Eject cassette
          </button>
        ) : (
          <a
            class="button"
            role="link"
            aria-disabled={!info || active}
            href={info && !active ? `/api/races/${info.id}/cassette` : undefined}
            download="forerun.cassette.json"
          >
            Save cassette
          </a>
        )}
      </div>
    </form>
  )
}
