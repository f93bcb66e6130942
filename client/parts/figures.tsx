// The report's figures, as the tab and the /diet card show them.

import { hasPrice, money } from '../../host/forecast/money.js'
import type { Report, RequestPart } from '../../host/protocol'
import { RULES } from '../rules'
import { word } from '../sentences'
import { compact, exact, percent, type Text, useText } from '../text'
import { Bars } from './bars'

/** The size of the saving in money. There is none without a price, nor in a report that an earlier release kept. */
export function amountOf({ totals }: Report) {
  return hasPrice(totals) ? money(Math.abs(totals.saved), totals.currency) : undefined
}

export function sharesOf(t: Text, { totals }: Report) {
  const [input, bill] = [percent(totals.inputShare ?? 0), totals.billShare]
  return bill === null ? t('shares.input', { input }) : t('shares.both', { input, bill: percent(bill) })
}

export const offHint = (t: Text, report: Report) => t(report.hasCutOutput ? 'off.butCut' : 'off.untrimmed')

export function Totals({ report }: { report: Report }) {
  const t = useText()
  const { results } = report
  const { inputShare: saving, tokens } = report.totals
  const amount = amountOf(report)
  const hitRate = (cached: number, all: number) => (all > 0 ? percent(cached / all) : '–')
  return (
    <dl className="diet-totals">
      <Total
        name={t((saving ?? 0) < 0 ? 'total.extra' : 'total.saved')}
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

/** A report that an earlier release kept has only each rule's tokens. */
export function SavingByRule({ report }: { report: Report }) {
  const t = useText()
  const { rules = [], savedByRule, totals } = report
  const inMoney = rules.length > 0 && hasPrice(totals)
  const row = (label: string, tokens: number, saved = 0) => ({
    label,
    size: inMoney ? saved : tokens,
    figures: [tokens === 0 && saved !== 0 ? '' : compact(tokens), ...(inMoney ? [money(saved, totals.currency)] : [])],
  })
  const own = RULES.map((rule) =>
    row(t(`rule.${rule}`), savedByRule[rule], rules.find(({ name }) => name === rule)?.saved),
  )
  const costs = rules
    .filter(({ name }) => !(name in savedByRule))
    .map(({ label, tokens, saved }) => row(word(label), tokens, saved))
  return <Bars rows={[...own, ...costs]} />
}

export function NextRequest({ report: { nextRequest, totals } }: { report: Partial<Report> }) {
  const t = useText()
  if (!nextRequest?.kinds.length || !totals) return null
  const row = ({ label, tokens, amount }: RequestPart) => ({
    label: word(label),
    isVerbatim: label.code === 'verbatim',
    size: tokens,
    figures: [compact(tokens), ...(amount === null ? [] : [money(amount, totals.currency)])],
  })
  return (
    <>
      <div className="diet-makeup">
        {(['kinds', 'results'] as const)
          .filter((list) => nextRequest[list].length > 0)
          .map((list) => (
            <div key={list} className="diet-box">
              <h2>{t(`request.${list}`)}</h2>
              <Bars rows={nextRequest[list].map(row)} />
            </div>
          ))}
      </div>
      {hasPrice(totals) && <p className="diet-muted">{t('request.amounts')}</p>}
    </>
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

/** The table of `/diet details`. */
export function Details({ report }: { report: Report }) {
  const t = useText()
  const { charsIn, charsOut } = report.results
  return (
    <>
      <Totals report={report} />
      <p className="diet-muted">{t('byRule.title')}</p>
      <SavingByRule report={report} />
      <NextRequest report={report} />
      <footer className="diet-muted">
        {t('card.sweeps', { count: report.sweeps })}
        {t('card.footnote', { before: compact(charsIn), after: compact(charsOut), core: t(`core.${report.core}`) })}
      </footer>
    </>
  )
}
