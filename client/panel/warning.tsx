// The question that a risky rule asks before it is turned on.

import { useId, useLayoutEffect, useRef } from 'react'
import type { RiskyRule } from '../rules'
import { useText } from '../text'
import { handleDialogKey } from './focus'

export function Warning({ rule, onAnswer }: { rule: RiskyRule; onAnswer: (accepted: boolean) => void }) {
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
      <h2 id={`${id}-title`}>{t(`warning.${rule}.title`)}</h2>
      <p id={`${id}-risk`}>{t(`warning.${rule}.risk`)}</p>
      <p className="diet-muted">{t('warning.undo')}</p>
      <footer>
        <button type="button" className="diet-button" onClick={() => answer(false)}>
          {t('warning.cancel')}
        </button>
        <button type="button" className="diet-button" data-primary onClick={() => answer(true)}>
          {t('warning.accept')}
        </button>
      </footer>
    </dialog>
  )
}
