// What each level would have saved, with the offer to use it.

import { useState } from 'react'
import { hasPrice, money } from '../../host/forecast/money.js'
import type { BillPart, Currency, Forecast, Level, LevelForecast } from '../../host/protocol'
import { api, reasonOf } from '../api'
import { useAnswer } from '../hooks'
import { Banner } from '../parts/banners'
import { Bars } from '../parts/bars'
import { word } from '../sentences'
import { storeOf } from '../store'
import { compact, percent, useText } from '../text'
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
  const { sessions, levels, recommendation, skippedBecause } = forecast
  const shown = levels.find(({ level }) => level === current) ?? levels[0]
  if (!shown || sessions === 0) return <Notes notes={[t('overview.forecast.none'), ...skippedBecause.map(word)]} />
  const { totals } = shown
  const cost = money(totals.stock.input + totals.stock.output, totals.currency)
  const priced = totals.unpriced > 0 ? t('overview.forecast.partlyPriced', { cost, count: totals.unpriced }) : cost
  const stock = hasPrice(totals) ? priced : t('overview.tokens', { tokens: compact(totals.tokens.stock) })

  return (
    <>
      <p>{t('overview.forecast.stock', { count: sessions, stock })}</p>
      <ul className="diet-all-levels">
        {levels.map((one) => (
          <Offer key={one.level} forecast={one} isCurrent={one.level === current} onChoose={choose} />
        ))}
      </ul>
      <p>{recommendation.map(word).join(t('sentenceSeparator'))}</p>
      {failure !== undefined && <Banner tone="error">{t('overview.forecast.unconfirmed', { reason: failure })}</Banner>}
      <Notes notes={[t('overview.forecast.blindMeans'), ...totals.caveats.map(word), ...skippedBecause.map(word)]} />
      <Breakdown forecast={forecast} currency={totals.currency} />
      {(['gains', 'losses'] as const)
        .filter((kind) => shown[kind].length > 0)
        .map((kind) => (
          <section key={kind}>
            <h3>{t(`overview.forecast.${kind}`, { level: t(`level.${shown.level}`) })}</h3>
            <ul className="diet-all-list">
              {shown[kind].map((session) => (
                <li key={session.id}>
                  <SessionRow {...session} name={session.title || t('overview.untitled')} onLeave={onLeave} />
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

function Breakdown({ forecast: { breakdown, findings }, currency }: { forecast: Forecast; currency: Currency }) {
  const t = useText()
  if (breakdown.length === 0) return null
  const figures = ({ amount, share }: BillPart) => [money(amount, currency), percent(share)]
  const row = (part: BillPart) => ({
    label: word(part.label),
    isVerbatim: part.label.code === 'verbatim',
    size: part.share,
    figures: figures(part),
  })
  const largest = Math.max(...breakdown.flatMap(({ parts }) => parts.map(({ share }) => share)))
  return (
    <section>
      <h3>{t('overview.forecast.breakdown')}</h3>
      <div className="diet-makeup">
        {breakdown.map((group) => (
          <div key={group.label.code} className="diet-box">
            <p className="diet-heading">
              <b>{word(group.label)}</b>
              <b>{figures(group).join(' · ')}</b>
            </p>
            <Bars rows={group.parts.map(row)} whole={largest} />
          </div>
        ))}
      </div>
      <ul className="diet-all-findings">
        {findings.map((finding) => (
          <li key={finding.text}>{word(finding)}</li>
        ))}
      </ul>
    </section>
  )
}
