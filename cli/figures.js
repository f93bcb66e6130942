// How a saving is worded, for both commands.
import { table } from './terminal.js'

/** @import { Doubt, Totals } from '../host/protocol.js' */

/** @type {Record<Doubt, string>} */
const DOUBTS = {
  noCacheFigures: 'A provider reported no cache. It is taken to have one, which gives the lower saving.',
  missingRequests: 'Some requests could not be recorded, and are not in these figures.',
  unreportedRequest: 'A request was cancelled before its usage came. It is counted as billed.',
  stockWouldCompact: 'No saving is claimed for requests by which DSH alone would have compacted.',
}

/** @param {number} count */
export const number = (count) => count.toLocaleString('en-US')

/** @param {number} count @param {string} noun */
export const counted = (count, noun) => `${number(count)} ${noun}${count === 1 ? '' : 's'}`

/** @param {number | null} share */
export const percent = (share) => (share === null ? '-' : `${(share * 100).toFixed(1).replace(/^-(?=0\.0$)/, '')}%`)

/** @param {Totals} totals */
export const hasPrice = ({ requests, unpriced }) => unpriced < requests

/** Amounts get as many places as the whole bill needs to show them. @param {Totals} whole */
export function moneyOf({ currency, stock }) {
  const places = stock.input + stock.output < 1 ? 4 : 2
  const digits = { minimumFractionDigits: places, maximumFractionDigits: places }
  const options = /** @type {const} */ ({ style: 'currency', currencyDisplay: 'narrowSymbol', signDisplay: 'negative' })
  return new Intl.NumberFormat('en-US', { ...options, ...digits, currency }).format
}

/**
 * In money, or in tokens where nothing has a price.
 * @template {{ totals: Totals }} Row
 * @param {Totals} whole @param {Row[]} rows @param {Record<string, (row: Row) => string>} more The last is the name.
 */
export function savingsTable(whole, rows, more) {
  const money = moneyOf(whole)
  /** @type {Record<string, (totals: Totals) => string>} */
  const columns = hasPrice(whole)
    ? {
        saved: (totals) => (hasPrice(totals) ? money(totals.saved) : 'no price'),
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

/** What the figures leave out or assume. @param {Totals} totals */
export function caveats({ unpriced, isConverted, doubts }) {
  const noPrice = `No price is known for ${counted(unpriced, 'request')}, so no money is shown for them. Give one with --set prices=MODEL=CACHED/INPUT/OUTPUT`
  const converted = 'Some prices were changed from the other currency, at the yuanPerDollar option.'
  return [
    ...(unpriced > 0 ? [noPrice] : []),
    ...(isConverted ? [converted] : []),
    ...doubts.map((doubt) => DOUBTS[doubt]),
  ]
}

/** @param {(string | false)[]} parts */
export const paragraphs = (parts) => parts.filter(Boolean).join('\n\n')
