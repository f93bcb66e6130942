// The saving on each of the last days, as bars. A slider that is not drawn lets the keyboard walk through them.

import { useState } from 'react'
import { hasPrice } from '../../host/forecast/money.js'
import type { Group, Totals } from '../../host/protocol'
import { useText } from '../text'
import { savedText, savedTokens, sharesText } from './parts'

const DAYS = 30

/** As the host names them, such as `2026-12-26`. Today comes last. */
function lastDays() {
  const now = new Date()
  const dayOf = (back: number) => new Date(Date.UTC(now.getFullYear(), now.getMonth(), now.getDate() - back))
  return Array.from({ length: DAYS }, (_, index) => dayOf(DAYS - 1 - index).toISOString()).map((it) => it.slice(0, 10))
}

export function Days({ days, whole }: { days: Group[]; whole: Totals }) {
  const t = useText()
  const [chosen, setChosen] = useState(DAYS - 1)
  const inMoney = hasPrice(whole)
  // A day with no price is drawn hollow, at about the height that its tokens have on other days.
  const moneyPerToken = Math.abs(whole.saved / (savedTokens(whole) - whole.unpricedTokensSaved || 1)) || 1
  const bars = lastDays().map((name) => {
    const totals = days.find((day) => day.name === name)?.totals
    const isUnpriced = inMoney && totals !== undefined && !hasPrice(totals)
    const inTokens = isUnpriced ? savedTokens(totals) * moneyPerToken : savedTokens(totals ?? whole)
    return { name, totals, isUnpriced, saved: totals ? (inMoney && !isUnpriced ? totals.saved : inTokens) : 0 }
  })
  const amounts = bars.map(({ saved }) => saved)
  const [top, bottom] = [Math.max(0, ...amounts), Math.min(0, ...amounts)]
  const height = (amount: number) => `${(100 * amount) / (top - bottom || 1)}%`
  const { name, totals } = bars[chosen] ?? {}
  const figures = totals ? `${savedText(t, totals, inMoney)} · ${sharesText(t, totals)}` : t('overview.noRequests')

  return (
    <section>
      <div className="diet-heading">
        <h3>{t('overview.days', { count: DAYS })}</h3>
        <p className="diet-muted">{`${name} · ${figures}`}</p>
      </div>
      <div className="diet-all-days">
        <input
          type="range"
          max={DAYS - 1}
          value={chosen}
          aria-label={t('overview.day')}
          aria-valuetext={`${name} · ${figures}`}
          onChange={(event) => setChosen(event.target.valueAsNumber)}
        />
        <i style={{ bottom: height(-bottom) }} />
        {bars.map(({ name, saved, isUnpriced }, index) => (
          <div key={name} data-chosen={index === chosen} onPointerEnter={() => setChosen(index)}>
            {saved !== 0 && (
              <span
                data-loss={saved < 0}
                data-unpriced={isUnpriced}
                style={{ height: height(Math.abs(saved)), bottom: height(Math.min(saved, 0) - bottom) }}
              />
            )}
          </div>
        ))}
      </div>
      <div className="diet-heading diet-muted" aria-hidden="true">
        <span>{bars[0]?.name}</span>
        <span>{bars.at(-1)?.name}</span>
      </div>
    </section>
  )
}
