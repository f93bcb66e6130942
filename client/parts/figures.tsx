// The report's figures, as the tab and the /diet card show them.

import type { Report } from '../../host/protocol'
import { hasPrice, money } from '../money'
import { RULES } from '../rules'
import { compact, costsMore, exact, percent, type Text, useText } from '../text'

/** The size of the saving in money. There is none without a price, nor in a report that an earlier release kept. */
export function amountOf({ totals }: Partial<Report>) {
  return totals && hasPrice(totals) ? money(Math.abs(totals.saved), totals.currency) : undefined
}

export function sharesOf(t: Text, { saving, totals }: Report) {
  const [input, bill] = [percent(saving ?? 0), totals?.billShare ?? null]
  return bill === null ? t('shares.input', { input }) : t('shares.both', { input, bill: percent(bill) })
}

export const offNotice = (t: Text, report: Report) => t(report.hasCutOutput ? 'off.butCut' : 'off.untrimmed')

export function Totals({ report }: { report: Report }) {
  const t = useText()
  const { saving, tokens, results } = report
  const amount = amountOf(report)
  const hitRate = (cached: number, all: number) => (all > 0 ? percent(cached / all) : '–')
  return (
    <dl className="diet-totals">
      <Total
        name={t(costsMore(saving ?? 0) ? 'total.extra' : 'total.saved')}
        value={amount ?? (saving === null ? '–' : percent(saving))}
        note={amount ? sharesOf(t, report) : t('total.ofInput')}
      />
      <Total
        name={t('total.sent', { count: report.requests })}
        value={compact(tokens.sent)}
        note={t('total.stock', { value: compact(tokens.stock) })}
      />
      <Total
        name={t('total.cached')}
        value={hitRate(tokens.cached, tokens.sent)}
        note={t('total.stock', { value: hitRate(tokens.stockCached, tokens.stock) })}
      />
      <Total
        name={t('total.results')}
        value={exact(results.inspected)}
        note={t('tokens.change', { before: compact(results.tokensIn), after: compact(results.tokensOut) })}
      />
    </dl>
  )
}

function Total({ name, value, note }: { name: string; value: string; note: string }) {
  return (
    <div>
      <dt>{name}</dt>
      <dd className="diet-total-value">{value}</dd>
      <dd>{note}</dd>
    </div>
  )
}

export function SavingByRule({ saved }: { saved: Report['savedByRule'] }) {
  const t = useText()
  const most = Math.max(1, ...Object.values(saved))
  return (
    <dl className="diet-by-rule">
      {RULES.map((rule) => (
        <div key={rule}>
          <dt>{t(`rule.${rule}`)}</dt>
          <dd className="diet-bar" aria-hidden="true">
            {saved[rule] > 0 && <span style={{ width: percent(saved[rule] / most) }} />}
          </dd>
          <dd>{compact(saved[rule])}</dd>
        </div>
      ))}
    </dl>
  )
}

/** The money that rebuilding so many cached tokens costs, as a sentence. Empty where there is no price or no cost. */
export function rebuildCost(t: Text, key: 'rebuilds.about' | 'rebuilds.atMost', tokens: number, report: Report) {
  const amount = tokens * (report.rebuildPrice ?? 0)
  return amount > 0 ? t(key, { amount: money(amount, report.totals.currency) }) : ''
}

/** What a sweep would cost and remove if it ran now. */
export function describeOutlook(t: Text, report: Report) {
  const { outlook } = report
  if (outlook.state === 'off' || outlook.state === 'nothing') return t(`outlook.${outlook.state}`)
  const removal = { count: outlook.items, tokens: compact(outlook.tokens) }
  if (outlook.state === 'queued') return t('outlook.queued', removal)
  const cost = { count: Math.ceil(outlook.paybackRequests), tokens: compact(outlook.rebuildTokens) }
  return (
    rebuildCost(t, 'rebuilds.about', outlook.rebuildTokens, report) +
    t('outlook.removes', removal) +
    (outlook.rebuildTokens > 0 ? t('outlook.costs', cost) : t('outlook.free'))
  )
}
