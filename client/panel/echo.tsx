// The answer to /diet where DSH shows no card: in a new session, and behind the Diet tab.

import { type RefObject, useEffect, useRef } from 'react'
import type { Outcome } from '../dsh'
import { Answer } from '../parts/answer'
import { Details } from '../parts/figures'
import { Icon } from '../parts/icon'
import type { Store } from '../store'
import { useText } from '../text'
import { useFloating } from './popover'

interface Props {
  store: Store
  outcome: Outcome
  anchor: RefObject<HTMLElement | null>
}

/** It leaves the focus in the composer, and goes at the next key or click elsewhere. */
export function Echo({ store, outcome, anchor }: Props) {
  const t = useText()
  const ref = useRef<HTMLDivElement>(null)
  useFloating(ref, anchor, store.dismissEcho)
  useEffect(() => {
    const dismiss = ({ key, ctrlKey, metaKey }: KeyboardEvent) => {
      if (key === 'Escape' || (key.length === 1 && !ctrlKey && !metaKey)) store.dismissEcho()
    }
    document.addEventListener('keydown', dismiss, true)
    return () => document.removeEventListener('keydown', dismiss, true)
  }, [store])
  const { report } = store.getState()
  const failed = outcome.kind === 'error'
  return (
    <div ref={ref} className="diet-popover diet-echo" role={failed ? 'alert' : 'status'} data-failed={failed}>
      <Icon name={failed ? 'alert' : 'leaf'} />
      <div>
        <Answer sessionId={store.sessionId} outcome={outcome} table={report && <Details report={report} />} />
      </div>
      <button type="button" className="diet-dismiss" aria-label={t('dismiss')} onClick={store.dismissEcho}>
        <Icon name="close" />
      </button>
    </div>
  )
}
