import { SLOW_MS } from './calculate.js'

/** What the tools of a trace are given, and how its model takes a background call. */
export interface Features {
  /** Reads and writes start on their trigger. */
  early?: true
  /** So do the shell commands that only read. */
  when?: true
  reject?: true
  /** Writes and checks are expected to succeed. */
  expect?: true
  /** `true` is for the calls that the trace shows to be slow. A time is for every call. */
  background?: true | { afterMs: number }
  /** How many turns the model can take without a result. */
  turnsAhead?: 0 | 1
  /** The turns that background calls add take no time, as the bound assumes. */
  freeTurns?: true
}

/** Each way in which the traces are played. */
export const PLAYS = {
  none: {},
  early: { early: true },
  when: { early: true, when: true },
  reject: { early: true, when: true, reject: true },
  expect: { expect: true },
  sure: { early: true, when: true, reject: true, expect: true },
  all: {
    early: true,
    when: true,
    reject: true,
    expect: true,
    background: { afterMs: SLOW_MS },
    turnsAhead: 1,
  },
  goesOnFree: { background: true, turnsAhead: 1, freeTurns: true },
  goesOn: { background: true, turnsAhead: 1 },
  goesOnLate: { background: { afterMs: SLOW_MS }, turnsAhead: 1 },
  waitsLate: { background: { afterMs: SLOW_MS }, turnsAhead: 0 },
  waitsAlways: { background: { afterMs: 0 }, turnsAhead: 0 },
} satisfies Record<string, Features>

export type PlayName = keyof typeof PLAYS
