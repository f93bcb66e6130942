// What each level would have saved, with the offer to use it.

import { useState } from 'react'
import type { Forecast, Level, LevelForecast, SkippedLog } from '../../host/protocol'
import { api, reasonOf } from '../api'
import { useAnswer } from '../hooks'
import { caveats, hasPrice, money } from '../money'
import { Banner } from '../parts/banners'
import { storeOf } from '../store'
import { compact, type Text, useText } from '../text'
import { Notes, SessionRow, savedText, sharesText } from './parts'

export function Result({
  forecast,
  sessionId,
  onLeave,
}: {
  forecast: Forecast
  sessionId: string
  onLeave: () => void
}) {
  const t = useText()
  const { current, choose, failure } = useLevel(sessionId)
  const { sessions, levels, skipped } = forecast
  const shown = levels.find(({ level }) => level === current) ?? levels[0]
  if (!shown || sessions === 0) return <Notes notes={[t('overview.forecast.none'), ...skippedNotes(t, skipped)]} />
  const { totals } = shown
  const stock = hasPrice(totals)
    ? money(totals.stock.input + totals.stock.output, totals.currency)
    : t('overview.tokens', { tokens: compact(totals.tokens.stock) })

  return (
    <>
      <p>{t('overview.forecast.stock', { count: sessions, stock })}</p>
      <ul className="diet-all-levels">
        {levels.map((one) => (
          <Offer key={one.level} forecast={one} isCurrent={one.level === current} onChoose={choose} />
        ))}
      </ul>
      {failure !== undefined && <Banner tone="error">{t('overview.forecast.unconfirmed', { reason: failure })}</Banner>}
      <Notes notes={[t('overview.forecast.blindMeans'), ...caveats(t, totals), ...skippedNotes(t, skipped)]} />
      {(['gains', 'losses'] as const)
        .filter((kind) => shown[kind].length > 0)
        .map((kind) => (
          <section key={kind}>
            <h3>{t(`overview.forecast.${kind}`, { level: t(`level.${shown.level}`) })}</h3>
            <ul className="diet-all-list">
              {shown[kind].map(({ id, title, workspace, totals }) => (
                <li key={id}>
                  <SessionRow {...{ id, totals, onLeave }} name={title || t('overview.untitled')} note={workspace} />
                </li>
              ))}
            </ul>
          </section>
        ))}
    </>
  )
}

/** The level for all sessions, as the host has confirmed it. */
function useLevel(sessionId: string) {
  const [save, setSave] = useState<{ failure?: string }>({})
  const { value } = useAnswer(api.settingsForAll, save)
  async function choose(level: Level) {
    const failure = await api.saveForAll({ level }).then(() => undefined, reasonOf)
    setSave({ failure })
    storeOf(sessionId).refresh()
  }
  return { current: value?.global.level, choose, failure: save.failure }
}

interface OfferProps {
  forecast: LevelForecast
  isCurrent: boolean
  onChoose: (level: Level) => void
}

function Offer({ forecast: { level, totals, calls, blindCalls }, isCurrent, onChoose }: OfferProps) {
  const t = useText()
  const name = t(`level.${level}`)
  const blind = `${((100 * blindCalls) / (calls || 1)).toFixed(1)}%`
  return (
    <li data-current={isCurrent}>
      <b>{name}</b>
      <span className="diet-all-amount">{savedText(t, totals, true)}</span>
      <span className="diet-muted">{sharesText(t, totals)}</span>
      <span className="diet-muted">{t('overview.forecast.blind', { share: blind })}</span>
      <button
        type="button"
        className="diet-button"
        aria-disabled={isCurrent}
        onClick={() => isCurrent || onChoose(level)}
      >
        {isCurrent ? t('overview.forecast.inUse') : t('overview.forecast.use', { level: name })}
      </button>
    </li>
  )
}

function skippedNotes(t: Text, skipped: SkippedLog[]) {
  const unread = skipped.filter(({ reason }) => reason !== 'ranWithDiet').map(({ name }) => name)
  const [withDiet, names] = [skipped.length - unread.length, unread.join(t('listSeparator'))]
  return [
    ...(withDiet > 0 ? [t('overview.forecast.ranWithDiet', { count: withDiet })] : []),
    ...(unread.length > 0 ? [t('overview.forecast.unread', { count: unread.length, names })] : []),
  ]
}
