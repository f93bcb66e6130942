import type { KeyboardEvent } from 'react'

const TAB_STOPS = 'button, input:not([type=radio]), input:checked'

/** Keys for a dialog: Escape closes it, and Tab goes round inside it. DSH's own shortcuts see neither. */
export function handleDialogKey(event: KeyboardEvent<HTMLElement>, close: () => void) {
  if (event.key !== 'Escape' && event.key !== 'Tab') return
  event.stopPropagation()
  if (event.key === 'Escape') {
    event.preventDefault()
    close()
    return
  }
  const stops = [...event.currentTarget.querySelectorAll<HTMLElement>(TAB_STOPS)]
  if (event.shiftKey) stops.reverse()
  if (event.target === stops.at(-1) || event.target === event.currentTarget) {
    event.preventDefault()
    stops[0]?.focus()
  }
}
