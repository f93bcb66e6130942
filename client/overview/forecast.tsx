// Starts the forecast and follows it. It runs in the host, so it goes on when the dialog is closed.

import { useEffect, useState } from 'react'
import { api } from '../api'
import { useAnswer } from '../hooks'
import { Banner } from '../parts/banners'
import { dateTime, exact, useText } from '../text'
import { LoadFailure } from './parts'
import { Result } from './result'

const POLL_MS = 400

interface Props {
  sessionId: string
  /** The host runs the forecast again once this has changed. */
  currency?: string
  onLeave: () => void
}

/** DSH forgets a run when it restarts, so only the page can tell that one was lost. */
let wasRunning = false

const reveal = (element: HTMLElement | null) => element?.scrollIntoView({ block: 'nearest' })

export function Forecast({ sessionId, currency, onLeave }: Props) {
  const t = useText()
  const [request, setRequest] = useState({ send: api.forecast })
  const answer = useAnswer(request.send, request)
  const shownIn = answer.value?.forecast?.levels[0]?.totals.currency
  useEffect(() => {
    if (shownIn && currency && shownIn !== currency) setRequest({ send: api.forecast })
  }, [shownIn, currency])
  const { value: run, failure } = answer
  const isRunning = run?.state === 'running' && failure === undefined
  const poll = () => setRequest({ send: api.forecast })

  useEffect(() => {
    if (run && run.state !== 'idle') wasRunning = run.state === 'running'
    const timer = run?.state === 'running' ? setTimeout(poll, POLL_MS) : undefined
    return () => clearTimeout(timer)
  }, [answer])

  return (
    <section className="diet-all-forecast">
      <div className="diet-heading">
        <h3>{t('overview.forecast.title')}</h3>
        <button
          type="button"
          className="diet-button"
          aria-disabled={isRunning}
          onClick={() => isRunning || setRequest({ send: api.startForecast })}
        >
          {t(run?.forecast ? 'overview.forecast.again' : 'overview.forecast.run')}
        </button>
      </div>
      <p className="diet-muted">{t('overview.forecast.about')}</p>
      <LoadFailure failure={failure} onRetry={poll} />
      {run?.error && <Banner tone="error">{t('overview.forecast.failed', { reason: run.error })}</Banner>}
      {run?.state === 'idle' && wasRunning && <Banner tone="warning">{t('overview.forecast.restarted')}</Banner>}
      {run?.forecast && <p className="diet-muted">{t('overview.forecast.ranAt', { time: dateTime(run.startedAt) })}</p>}
      {isRunning && (
        <label ref={reveal} className="diet-muted">
          {t('overview.forecast.progress', { done: exact(run.done), total: exact(run.total) })}
          <progress value={run.done} max={run.total || 1} />
        </label>
      )}
      <div aria-live="polite">
        {run?.forecast && <Result forecast={run.forecast} sessionId={sessionId} onLeave={onLeave} />}
      </div>
    </section>
  )
}
