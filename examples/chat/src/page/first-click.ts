import type { MouseEvent } from 'react'

/** Ignores the second click of a double click, which may land on a button that has just moved there. */
export const firstClick = (act: () => void) => (event: MouseEvent) => {
  if (event.detail < 2) act()
}
