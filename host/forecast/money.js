// Money as the web UI and the command show it. The core's own sentences round in the same way.

/** Whether any request has a price. If none has, show tokens. @param {import('../protocol.js').Totals} totals */
export const hasPrice = ({ requests, unpriced }) => unpriced < requests

/**
 * $12.34, or ¥0.0042: an amount under 0.10 gets two significant digits, since a short session costs less than a cent.
 * @param {number} amount @param {import('../protocol.js').Currency} currency
 */
export function money(amount, currency) {
  const size = Math.abs(amount)
  const places = size >= 0.1 || size < 1e-6 ? 2 : Math.min(6, 1 - Math.floor(Math.log10(size)))
  const digits = { minimumFractionDigits: places, maximumFractionDigits: places }
  const style = /** @type {const} */ ({ style: 'currency', currencyDisplay: 'narrowSymbol', signDisplay: 'negative' })
  return new Intl.NumberFormat('en', { ...style, ...digits, currency }).format(amount)
}
