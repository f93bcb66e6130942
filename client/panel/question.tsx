// What is asked before a risky rule is turned on.

import { useId, useLayoutEffect, useRef } from 'react'
import { useText } from '../text'
import { handleDialogKey } from './focus'

interface Props {
  title: string
  risk: string
  note: string
  accept: string
  onAnswer: (accepted: boolean) => void
}

export function Question({ title, risk, note, accept, onAnswer }: Props) {
  const t = useText()
  const id = useId()
  const dialog = useRef<HTMLDialogElement>(null)
  useLayoutEffect(() => dialog.current?.showModal(), [])

  function answer(accepted: boolean) {
    // Closing, unlike removal, gives the focus back to the switch.
    dialog.current?.close()
    onAnswer(accepted)
  }

  return (
    <dialog
      ref={dialog}
      className="diet-warning"
      role="alertdialog"
      aria-labelledby={`${id}-title`}
      aria-describedby={`${id}-risk`}
      onCancel={() => answer(false)}
      onKeyDown={(event) => handleDialogKey(event, () => answer(false))}
    >
      <h2 id={`${id}-title`}>{title}</h2>
      <p id={`${id}-risk`}>{risk}</p>
      <p className="diet-muted">{note}</p>
      <footer>
        <button type="button" className="diet-button" onClick={() => answer(false)}>
          {t('warning.cancel')}
        </button>
        <button type="button" className="diet-button" data-primary onClick={() => answer(true)}>
          {accept}
        </button>
      </footer>
    </dialog>
  )
}
