// How a saving is worded, for both commands.
import { hasPrice, money } from '../host/forecast/money.js'
import { asText, table } from './terminal.js'

/** @import { Sentence, Totals } from '../host/protocol.js' */

/** @param {number} count */
export const number = (count) => count.toLocaleString('en-US')

/** @param {number} count @param {string} noun */
export const counted = (count, noun) => `${number(count)} ${noun}${count === 1 ? '' : 's'}`

/** @param {number | null} share */
export const percent = (share) => (share === null ? '-' : `${(share * 100).toFixed(1).replace(/^-(?=0\.0$)/, '')}%`)

/**
 * In money, or in tokens where nothing has a price.
 * @template {{ totals: Totals }} Row
 * @param {Totals} whole @param {Row[]} rows @param {Record<string, (row: Row) => string>} more The last is the name.
 */
export function savingsTable(whole, rows, more) {
  /** @type {Record<string, (totals: Totals) => string>} */
  const columns = hasPrice(whole)
    ? {
        saved: (totals) =>
          hasPrice(totals) ? money(totals.saved, totals.currency) : `${number(totals.unpricedTokensSaved)} tokens`,
        'of input': ({ inputShare }) => percent(inputShare),
        'of the bill': ({ billShare }) => percent(billShare),
      }
    : {
        'fewer tokens': ({ tokens }) => number(tokens.stock - tokens.sent),
        'of input cost': ({ inputShare }) => percent(inputShare),
      }
  const cells = (/** @type {Row} */ row) => [
    ...Object.values(columns).map((cell) => cell(row.totals)),
    ...Object.values(more).map((cell) => cell(row)),
  ]
  return table([[...Object.keys(columns), ...Object.keys(more)], ...rows.map(cells)])
}

/** @param {Sentence[]} said */
export const sentences = (said) => said.map(({ text }) => asText(text)).join('\n')

/** @param {(string | false)[]} parts */
export const paragraphs = (parts) => parts.filter(Boolean).join('\n\n')
