// The overview of all sessions: a dialog, and the button that opens it from the panel and the tab.

import { useId, useLayoutEffect, useRef, useState } from 'react'
import type { Overview } from '../../host/protocol'
import { api } from '../api'
import { useAnswer } from '../hooks'
import { caveats, hasPrice } from '../money'
import { handleDialogKey } from '../panel/focus'
import { Icon } from '../parts/icon'
import { useText } from '../text'
import { Days } from './days'
import { Forecast } from './forecast'
import { LoadFailure, Notes, savedText, sharesText } from './parts'
import { Sessions } from './sessions'

export function OverviewButton({ sessionId }: { sessionId: string }) {
  const t = useText()
  const [isOpen, setOpen] = useState(false)
  return (
    <>
      <button type="button" className="diet-link" aria-haspopup="dialog" onClick={() => setOpen(true)}>
        {t('overview.open')}
      </button>
      {isOpen && <Dialog sessionId={sessionId} onClosed={() => setOpen(false)} />}
    </>
  )
}

function Dialog({ sessionId, onClosed }: { sessionId: string; onClosed: () => void }) {
  const t = useText()
  const id = useId()
  const dialog = useRef<HTMLDialogElement>(null)
  useLayoutEffect(() => dialog.current?.showModal(), [])
  // Closing, unlike removal, gives the focus back to the button.
  const close = () => dialog.current?.close()
  const [attempts, setAttempts] = useState(0)
  const { value: overview, failure } = useAnswer(api.overview, attempts)

  return (
    <dialog
      ref={dialog}
      className="diet diet-all"
      aria-labelledby={id}
      onClose={onClosed}
      onKeyDown={(event) => handleDialogKey(event, close)}
      onClick={(event) => event.target === event.currentTarget && close()}
    >
      <header>
        <h2 id={id}>{t('overview.title')}</h2>
        <button type="button" className="diet-dismiss" aria-label={t('overview.close')} onClick={close}>
          <Icon name="close" />
        </button>
      </header>
      <div className="diet-all-body">
        <LoadFailure failure={failure} onRetry={() => setAttempts(attempts + 1)} />
        {overview && <Savings overview={overview} onLeave={close} />}
        {!overview && failure === undefined && <p className="diet-empty">{t('loading')}</p>}
        {(overview || failure !== undefined) && <Forecast sessionId={sessionId} onLeave={close} />}
      </div>
    </dialog>
  )
}

function Savings({ overview, onLeave }: { overview: Overview; onLeave: () => void }) {
  const t = useText()
  const { all, days, sessions, unreadable } = overview
  const inMoney = hasPrice(all)
  const damage = unreadable.length > 0 ? [t('overview.unreadable', { count: unreadable.length })] : []
  if (all.requests === 0) return <Notes notes={[t('overview.empty'), ...damage]} />
  return (
    <>
      <dl className="diet-all-totals">
        {(['today', 'month', 'all'] as const).map((period) => (
          <div key={period}>
            <dt>{t(`overview.${period}`)}</dt>
            <dd className="diet-all-amount">{savedText(t, overview[period], inMoney)}</dd>
            <dd>{sharesText(t, overview[period])}</dd>
          </div>
        ))}
      </dl>
      <Notes notes={[t('overview.method'), ...caveats(t, all), ...damage]} />
      <Days days={days} whole={all} />
      <Sessions sessions={sessions} onLeave={onLeave} />
    </>
  )
}
