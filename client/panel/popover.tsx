// A floating dialog in the browser's top layer, where no ancestor can clip it and nothing is added to the body.

import { type ReactNode, type RefObject, useEffect, useLayoutEffect, useRef } from 'react'
import { handleDialogKey } from './focus'

const GAP = 8
/** The panel's usual height. Its real one would make it change sides whenever a message appears. */
const ROOM_ABOVE = 600

interface Props {
  anchor: RefObject<HTMLElement | null>
  label: string
  onClose: () => void
  children: ReactNode
}

/** Shows an element beside its anchor, until a press anywhere else. */
export function useFloating(ref: Props['anchor'], anchor: Props['anchor'], onClose: () => void) {
  useLayoutEffect(() => {
    const popover = ref.current
    if (!popover) return
    popover.popover = 'manual'
    popover.showPopover()
    // The anchor moves without any event when a sidebar slides or the composer grows, so follow it on each frame.
    let frame = 0
    const follow = () => {
      if (anchor.current) place(popover, anchor.current.getBoundingClientRect())
      popover.toggleAttribute('data-has-more', popover.scrollHeight - popover.scrollTop > popover.clientHeight + GAP)
      frame = requestAnimationFrame(follow)
    }
    follow()
    return () => cancelAnimationFrame(frame)
  }, [ref, anchor])

  useEffect(() => {
    const closeIfOutside = (event: Event) => {
      const path = event.composedPath()
      if (![ref.current, anchor.current].some((part) => part && path.includes(part))) onClose()
    }
    document.addEventListener('pointerdown', closeIfOutside, true)
    return () => document.removeEventListener('pointerdown', closeIfOutside, true)
  }, [ref, anchor, onClose])
}

export function Popover({ anchor, label, onClose, children }: Props) {
  const ref = useRef<HTMLDivElement>(null)
  useFloating(ref, anchor, onClose)
  useLayoutEffect(() => ref.current?.focus(), [])

  // A button that goes away when pressed, such as Resume, would drop the focus to the body.
  useEffect(() => {
    if (document.activeElement === document.body) ref.current?.focus()
  })

  return (
    <div
      ref={ref}
      className="diet-popover"
      role="dialog"
      aria-label={label}
      tabIndex={-1}
      onKeyDown={(event) => handleDialogKey(event, onClose)}
    >
      {children}
    </div>
  )
}

/** Above the anchor, or beside it where it stands mid-window, as in a new session. Always inside the window. */
function place(popover: HTMLElement, anchor: DOMRect) {
  const { innerWidth, innerHeight } = window
  const width = popover.offsetWidth
  const beside = anchor.top < ROOM_ABOVE && anchor.right + width + 2 * GAP <= innerWidth
  const room = (beside ? innerHeight : anchor.top) - 2 * GAP
  popover.style.maxHeight = `${room}px`
  const within = (start: number, last: number) => `${Math.round(Math.max(GAP, Math.min(start, last - GAP)))}px`
  popover.style.left = within(beside ? anchor.right + GAP : anchor.left, innerWidth - width)
  popover.style.top = within(anchor.top - GAP - popover.offsetHeight, innerHeight - popover.offsetHeight)
}
