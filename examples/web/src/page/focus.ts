/** Gives the keyboard a place when its control goes. Never Stop, which a second Enter would press. */
export function rescueFocus(): void {
  const run = document.querySelector<HTMLElement>('#run:not(.stop)')
  const target = run ?? document.getElementById('timeline')
  target?.focus({ preventScroll: true })
}
