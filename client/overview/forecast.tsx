// Starts the forecast and follows it. It runs in the host, so it goes on when the dialog is closed.

import { useEffect, useState } from 'react'
import { api } from '../api'
import { useAnswer } from '../hooks'
import { Banner } from '../parts/banners'
import { exact, useText } from '../text'
import { LoadFailure } from './parts'
import { Result } from './result'

const POLL_MS = 400

export function Forecast({ sessionId, onLeave }: { sessionId: string; onLeave: () => void }) {
  const t = useText()
  const [request, setRequest] = useState({ send: api.forecast })
  const answer = useAnswer(request.send, request)
  const { value: run, failure } = answer
  const isRunning = run?.state === 'running' && failure === undefined
  const poll = () => setRequest({ send: api.forecast })

  useEffect(() => {
    const timer = isRunning ? setTimeout(poll, POLL_MS) : undefined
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
      {isRunning && (
        <label className="diet-muted">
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
