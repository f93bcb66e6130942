// A floating dialog in the browser's top layer, where no ancestor can clip it and nothing is added to the body.

import { type ReactNode, type RefObject, useEffect, useLayoutEffect, useRef } from 'react'
import { handleDialogKey } from './focus'

const GAP = 8

interface Props {
  anchor: RefObject<HTMLElement>
  label: string
  onClose: () => void
  children: ReactNode
}

export function Popover({ anchor, label, onClose, children }: Props) {
  const ref = useRef<HTMLDivElement>(null)

  useLayoutEffect(() => {
    const popover = ref.current
    if (!popover) return
    popover.popover = 'manual'
    popover.showPopover()
    // The anchor moves without any event when a sidebar slides or the composer grows, so follow it on each frame.
    let frame = 0
    const follow = () => {
      if (anchor.current) place(popover, anchor.current.getBoundingClientRect())
      frame = requestAnimationFrame(follow)
    }
    follow()
    popover.focus()
    return () => cancelAnimationFrame(frame)
  }, [anchor])

  // A button that goes away when pressed, such as Resume, would drop the focus to the body.
  useEffect(() => {
    if (document.activeElement === document.body) ref.current?.focus()
  })

  useEffect(() => {
    const closeIfOutside = (event: Event) => {
      const path = event.composedPath()
      if (![ref.current, anchor.current].some((part) => part && path.includes(part))) onClose()
    }
    document.addEventListener('pointerdown', closeIfOutside, true)
    return () => document.removeEventListener('pointerdown', closeIfOutside, true)
  }, [anchor, onClose])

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

/** Above the anchor where there is room, otherwise beside it, and always inside the window. */
function place(popover: HTMLElement, anchor: DOMRect) {
  const { offsetWidth: width, offsetHeight: height } = popover
  const above = anchor.top - GAP - height
  const left = above >= GAP ? anchor.left : anchor.right + GAP
  const within = (start: number, room: number) => `${Math.round(Math.max(GAP, Math.min(start, room - GAP)))}px`
  popover.style.left = within(left, window.innerWidth - width)
  popover.style.top = within(above, window.innerHeight - height)
}
