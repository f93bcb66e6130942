// The overview of all sessions: a dialog, and the button that opens it from the panel and the tab.

import { useEffect, useId, useLayoutEffect, useRef, useState } from 'react'
import { hasPrice } from '../../host/forecast/money.js'
import type { Overview } from '../../host/protocol'
import { api } from '../api'
import { useAnswer } from '../hooks'
import { handleDialogKey } from '../panel/focus'
import { Icon } from '../parts/icon'
import { word } from '../sentences'
import { storeOf } from '../store'
import { compact, useText } from '../text'
import { Days } from './days'
import { Forecast } from './forecast'
import { LoadFailure, Notes, savedText, sharesText } from './parts'
import { Prices } from './prices'
import { Sessions } from './sessions'

const REFRESH_MS = 5000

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
  const answer = useAnswer(api.overview, attempts)
  const { value: overview, failure } = answer
  useEffect(() => {
    const timer = setTimeout(() => setAttempts((count) => count + 1), REFRESH_MS)
    return () => clearTimeout(timer)
  }, [answer])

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
        {(overview || failure !== undefined) && (
          <Forecast sessionId={sessionId} currency={overview?.all.currency} onLeave={close} />
        )}
        {overview && (
          <Prices
            onSaved={() => {
              setAttempts((count) => count + 1)
              storeOf(sessionId).refresh()
            }}
          />
        )}
      </div>
    </dialog>
  )
}

function Savings({ overview, onLeave }: { overview: Overview; onLeave: () => void }) {
  const t = useText()
  const { all, days, sessions, unreadable } = overview
  const inMoney = hasPrice(all)
  const damage = unreadable.map(({ said }) => word(said))
  if (all.requests === 0) return <Notes notes={[t('overview.empty'), ...damage]} />
  return (
    <>
      <dl className="diet-all-totals">
        {(['today', 'month', 'all'] as const).map((period) => (
          <div key={period}>
            <dt>{t(`overview.${period}`)}</dt>
            <dd className="diet-all-amount">{savedText(t, overview[period], inMoney)}</dd>
            <dd>{sharesText(t, overview[period])}</dd>
            {hasPrice(overview[period]) && overview[period].unpriced > 0 && (
              <dd>{t('overview.andUnpriced', { tokens: compact(overview[period].unpricedTokensSaved) })}</dd>
            )}
          </div>
        ))}
      </dl>
      <Notes notes={[t('overview.method'), ...all.caveats.map(word), ...damage]} />
      <Days days={days} whole={all} />
      <Sessions sessions={sessions} onLeave={onLeave} />
    </>
  )
}
