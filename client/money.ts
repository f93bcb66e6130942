// A saving as the user reads it: in money where a price is known, with what the figure leaves out or assumes.

import type { Currency, Totals } from '../host/protocol'
import type { Text } from './text'

/** Whether any request has a price. If none has, show tokens. */
export const hasPrice = ({ requests, unpriced }: Totals) => unpriced < requests

/** $12.34, or ¥0.0042: an amount under 0.10 gets two significant digits, since a short session costs less than a cent. */
export function money(amount: number, currency: Currency) {
  const size = Math.abs(amount)
  const places = size >= 0.1 || size < 1e-6 ? 2 : Math.min(6, 1 - Math.floor(Math.log10(size)))
  const digits = { minimumFractionDigits: places, maximumFractionDigits: places }
  const style = { style: 'currency', currency, currencyDisplay: 'narrowSymbol', signDisplay: 'negative' } as const
  return new Intl.NumberFormat('en', { ...style, ...digits }).format(amount)
}

/** One sentence for each thing that the figures leave out or assume. */
export function caveats(t: Text, { unpriced, isConverted, doubts }: Totals) {
  return [
    ...(unpriced > 0 ? [t('caveat.unpriced', { count: unpriced })] : []),
    ...(isConverted ? [t('caveat.converted')] : []),
    ...doubts.map((doubt) => t(`caveat.${doubt}`)),
  ]
}
