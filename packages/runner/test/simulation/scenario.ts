// Turns a seed into a scenario: plain data that says what the model, the tools and the app will do.

const FIELDS = ['q', 'n', 'd', 't', 'body', 'list', 'box']

function generator(seed) {
  let state = Math.imul(seed + 1, 0x9e3779b1)
  const next = () => {
    state = (state + 0x6d2b79f5) | 0
    let mixed = Math.imul(state ^ (state >>> 15), state | 1)
    mixed ^= mixed + Math.imul(mixed ^ (mixed >>> 7), mixed | 61)
    return ((mixed ^ (mixed >>> 14)) >>> 0) / 2 ** 32
  }
  const int = (below) => Math.floor(next() * below)
  return {
    int,
    chance: (p) => next() < p,
    pick: (list) => list[int(list.length)],
    some: (least, most, make) =>
      Array.from({ length: least + int(most - least + 1) }, (_, i) => make(i)),
    shuffle: (list) =>
      list
        .map((item) => [next(), item])
        .sort((a, b) => a[0] - b[0])
        .map((pair) => pair[1]),
  }
}

function makeStep(r) {
  const field = r.pick(FIELDS)
  if (r.chance(0.07)) return r.pick([{ op: 'throw' }, { op: 'hang' }, { op: 'require', field }])
  return r.pick([
    { op: 'read', field },
    { op: 'read', field: 'q' },
    { op: 'has', field },
    { op: 'field', field },
    { op: r.pick(['spread', 'keys', 'mutate']) },
    { op: 'text', field: r.pick(['body', 'body', 't']) },
    { op: 'items', most: r.pick([1, Infinity]) },
    { op: 'sleep', ms: r.int(40) },
    { op: 'progress', awaited: r.chance(0.5) },
    { op: 'progress', awaited: true },
    { op: 'commit' },
  ])
}

function makeTool(r, index) {
  const steps = r.some(0, 6, () => makeStep(r))
  const sleeps = steps.reduce((sum, { ms = 0 }) => sum + ms, 0)
  const triggers = [[], ['q'], ['q'], ['q', 'n'], ['t']].map((triggerFields) => ({ triggerFields }))
  return {
    name: `tool${index}`,
    schema: r.pick(['zod', 'zod', 'async', 'json']),
    early: r.pick([undefined, true, ...triggers]),
    sequential: r.chance(0.15),
    needsApproval: r.chance(0.15) && r.pick([true, 'when-n']),
    // Barely enough for the tool's own work, so any other wait that counted would show.
    timeoutMs: steps.some(({ op }) => op === 'hang') || r.chance(0.3) ? sleeps + 2 : undefined,
    generator: r.chance(0.25),
    ignoresSignal: r.chance(0.25),
    steps,
  }
}

function makeArguments(r) {
  const word = () => r.pick(['tide', 'Ærø', 'a"b\\c', '潮 🌊', 'UP', 'x\ny'])
  const values = {
    q: word,
    n: () => r.int(200),
    d: () => r.pick([7, 8]),
    t: word,
    body: () => r.some(0, 4, word).join(' '),
    list: () => r.some(0, 4, () => r.int(9)),
    box: () =>
      r.pick([
        { x: 1, y: 2 },
        { y: 2, x: 1 },
      ]),
    extra: word,
  }
  const invalid = { q: '', n: 'many', body: 3, list: [1, -1, 2], box: { x: 'no' } }
  const names = Object.keys(values).filter((name) => r.chance(name === 'q' ? 0.97 : 0.45))
  if (r.chance(0.2)) names.push(r.pick(FIELDS))
  const entries = (r.chance(0.5) ? r.shuffle(names) : names).map((name) => {
    const value = name in invalid && r.chance(0.04) ? invalid[name] : values[name]()
    return `"${name}":${r.pick(['', ' '])}${JSON.stringify(value)}`
  })
  const text = `{${entries.join(r.pick([',', ',\r\n ']))}}`
  if (r.chance(0.93)) return text
  return r.pick([
    '',
    `${text}{}`,
    text.replace(':', '='),
    text.slice(0, 1 + r.int(text.length - 1)),
  ])
}

export function makeScenario(seed) {
  const r = generator(seed)
  const tools = r.some(1, 4, (index) => makeTool(r, index))
  const calls = new Map()
  const innerTurns = new Map()
  let agent = 'first'

  const addCall = (toolName, text) => {
    const decision = r.pick([true, true, false, { reason: 'not today' }])
    const call = {
      callId: `c${calls.size}`,
      toolName,
      text,
      decision,
      asks: r.int(3),
      thinkMs: r.int(30),
    }
    calls.set(call.callId, call)
    return call
  }
  const toolCall = () => addCall(r.chance(0.03) ? 'missing' : r.pick(tools).name, makeArguments(r))
  const innerCall = () => {
    const inputs = r.some(1, r.chance(0.3) ? 2 : 1, () => {
      const input = `task${innerTurns.size}`
      innerTurns.set(input, makeTurn(r.some(0, 2, toolCall), 'tool-calls'))
      return input
    })
    const call = addCall('inner', `{${inputs.map((input) => `"input":"${input}"`).join(',')}}`)
    for (const input of inputs)
      Object.assign(innerTurns.get(input), { outer: call, counts: input === inputs.at(-1) })
    return call
  }
  const cut = (text) => {
    const size = r.pick([1, 4, 9, 1000])
    const pieces = []
    for (let at = 0; at < text.length;) pieces.push(text.slice(at, (at += 1 + r.int(size))))
    return pieces
  }
  function makeTurn(turnCalls, ending, text = '') {
    const last = turnCalls.at(-1)
    if (last && ending === 'length') last.text = last.text.slice(0, r.int(last.text.length + 2))
    let events = cut(text).map((delta) => ({ type: 'text-delta', delta }))
    const queues = turnCalls.map(({ callId, toolName, text: json }) => [
      { type: 'tool-call-start', callId, toolName },
      ...cut(json).map((delta) => ({ type: 'tool-call-delta', callId, delta })),
    ])
    if (r.chance(0.1)) {
      for (const queue of queues) events.push(queue.shift())
      for (let open; (open = queues.filter((q) => q.length)).length;)
        events.push(r.pick(open).shift())
    } else events.push(...queues.flat())
    if (['error', 'overload', 'silence', 'eof'].includes(ending))
      events = events.slice(0, r.int(events.length + 1))
    const turn = {
      calls: turnCalls,
      ending,
      events,
      gaps: [...events, 0].map(() => (r.chance(0.3) ? r.int(15) : 0)),
    }
    for (const call of turnCalls) call.turn = turn
    return turn
  }

  const someCalls = () => r.some(1, 4, () => (r.chance(0.1) ? innerCall() : toolCall()))
  const turns = r.some(1, 3, () => {
    const bad = r.pick(['length', 'length', 'refusal', 'filtered', 'error', 'silence', 'eof'])
    const ending = r.chance(0.25) ? bad : r.pick(['tool-calls', 'stop'])
    const turnCalls = someCalls()
    const from = agent
    if (ending !== 'length' && r.chance(0.15)) {
      agent = agent === 'first' ? 'second' : 'first'
      turnCalls.splice(r.int(turnCalls.length + 1), 0, addCall(`transfer_to_${agent}`, '{}'))
    }
    const failedTry = r.chance(0.08) ? makeTurn(someCalls(), 'overload') : undefined
    return Object.assign(makeTurn(turnCalls, ending, r.pick(['', 'Looking.'])), {
      agent: from,
      failedTry,
    })
  })
  const structured = r.chance(0.2)
  turns.push(Object.assign(makeTurn([], 'stop', structured ? '{"answer":42}' : 'Done.'), { agent }))

  const hookStyle = () => ({ ms: r.chance(0.4) ? 1 + r.int(25) : 0, throws: r.chance(0.2) })
  return {
    tools,
    turns,
    calls,
    innerTurns,
    structured,
    innerEarly: r.pick([undefined, true, { triggerFields: ['input'] }, { triggerFields: [] }]),
    hooks: { run: hookStyle(), agent: hookStyle() },
    reader: r.pick(['no stream', 'absent', 'fast', 'slow']),
    approver: r.chance(0.5),
    stepping: r.chance(0.15),
    maxConcurrentTools: r.chance(0.2) ? 1 + r.int(2) : undefined,
    abort: r.chance(0.25)
      ? { step: r.int(r.pick([30, 200])), byLeaving: r.chance(0.3) }
      : undefined,
  }
}
