// How stored data names its format. A run that only writes needs none of the schemas in `formats.ts`.

export const STATE_LABEL = { format: 'forerun-run-state', version: 1 } as const

export const ENTRY_LABEL = { format: 'forerun-journal', version: 1 } as const
