// What `dsh-diet forecast` prints.
import { readFileSync } from 'node:fs'
import { join, resolve } from 'node:path'
import { fileURLToPath } from 'node:url'
import { attempt } from '../host/faults.js'
import { hasPrice, money } from '../host/forecast/money.js'
import { counted, number, paragraphs, percent, savingsTable, sentences } from './figures.js'
import { asText, table } from './terminal.js'

/** @import { BillPart, Currency, Forecast, LevelForecast, SessionForecast } from '../host/protocol.js' */

/** It names where this copy came from, since the name alone is another package's on npm. */
function installLine() {
  const own = resolve(fileURLToPath(new URL('..', import.meta.url)))
  const byNpx = attempt(
    () => JSON.parse(readFileSync(join(own, '..', '..', 'package.json'), 'utf8')).dependencies['dsh-diet'],
  )
  const source = /^(git|https:)/.test(byNpx.value) ? byNpx.value : `file:${own}`
  return `To install it:\n  dsh plugin --profile web add "${asText(source)}"`
}

/** @param {Forecast['breakdown']} groups @param {Currency} currency */
function breakdownText(groups, currency) {
  const row = (/** @type {BillPart} */ { label, amount, share }, indent = '') => [
    money(amount, currency),
    percent(share),
    indent + label.text,
  ]
  const rows = groups.flatMap((group) => [row(group), ...group.parts.map((part) => row(part, '  '))])
  return rows.length > 0 && `Where the money went:\n${table(rows)}`
}

/** @param {Forecast} forecast @param {LevelForecast} chosen @param {string} within */
export function forecastText(
  { sessions, levels, breakdown, findings, recommendation, skippedBecause },
  { level, totals, gains, losses },
  within,
) {
  if (sessions === 0) return paragraphs([`No session${within} could be replayed.`, sentences(skippedBecause)])
  const { currency, stock, requests, unpriced } = totals
  const [whole, input, output] = [stock.input + stock.output, stock.input, stock.output].map((amount) =>
    money(amount, currency),
  )
  const ofPriced = unpriced > 0 ? `. The ${number(requests - unpriced)} with a price` : ''
  const cost = hasPrice(totals)
    ? `${ofPriced} cost ${whole}: ${input} for input and ${output} for output`
    : ` sent ${number(totals.tokens.stock)} tokens`
  const named = (/** @type {string} */ heading, /** @type {SessionForecast[]} */ rows) =>
    rows.length > 0 &&
    `${heading} at ${level}:\n${savingsTable(totals, rows, { session: (row) => `${row.title || row.id} (${row.workspace})` })}`
  return paragraphs([
    `${counted(sessions, 'session')} with ${counted(requests, 'request')}${within}${cost}.`,
    breakdownText(breakdown, currency),
    sentences(findings),
    `dsh-diet would have saved, by estimate:\n${savingsTable(totals, levels, {
      'blind calls': ({ blindCalls, calls }) => percent(calls > 0 ? blindCalls / calls : null),
      level: (row) => row.level,
    })}`,
    'A blind call quoted text that would have been hidden. A live model would first have had to\nfetch that back, which these figures leave out.',
    named('Gain most', gains),
    named('Lose most', losses) || `No session loses at ${level}.`,
    sentences([...totals.caveats, ...skippedBecause]),
    `${sentences(recommendation)}\n${installLine()}`,
  ])
}
