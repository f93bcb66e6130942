// What `dsh-diet forecast` prints.
import { caveats, counted, hasPrice, moneyOf, number, paragraphs, percent, savingsTable } from './figures.js'
import { asText } from './terminal.js'

/** @import { Forecast, LevelForecast, SessionForecast, SkippedLog, SkipReason } from '../host/protocol.js' */

const THROUGH_DSH = "The forecast in the plugin's web UI reads sessions through DSH itself"

/** @type {Record<SkipReason, string>} */
const REASONS = {
  ranWithDiet: 'ran with dsh-diet',
  damaged: 'damaged',
  halfWritten: 'half-written',
  newer: 'newer than this version of dsh-diet reads',
  older: 'older than this command reads',
  sqlite: 'an SQLite store',
  failed: 'dsh-diet failed on it',
}

/** @param {SkippedLog[]} skipped */
function skippedText(skipped) {
  const unread = skipped.filter(({ reason }) => reason !== 'ranWithDiet')
  const withDiet = skipped.length - unread.length
  const lines = unread.map(
    ({ name, reason, cause }) => `  ${asText(`${name}: ${REASONS[reason]}${cause && ` (${cause})`}`)}`,
  )
  if (withDiet > 0) lines.push(`  ${counted(withDiet, 'session')} ${REASONS.ranWithDiet}: see dsh-diet report`)
  if (unread.some(({ reason }) => reason === 'older' || reason === 'sqlite')) lines.push(`${THROUGH_DSH}.`)
  return skipped.length > 0 && [`Skipped ${counted(skipped.length, 'log')}:`, ...lines].join('\n')
}

/** @param {Forecast} forecast @param {LevelForecast} chosen @param {string} within */
export function forecastText({ sessions, levels, skipped }, { level, totals, gains, losses }, within) {
  if (sessions === 0) return paragraphs([`No session${within} could be replayed.`, skippedText(skipped)])
  const [money, { input, output }] = [moneyOf(totals), totals.stock]
  const cost = hasPrice(totals)
    ? `cost ${money(input + output)}: ${money(input)} for input and ${money(output)} for output`
    : `sent ${number(totals.tokens.stock)} tokens`
  const named = (/** @type {string} */ heading, /** @type {SessionForecast[]} */ rows) =>
    rows.length > 0 &&
    `${heading} at ${level}:\n${savingsTable(totals, rows, { session: (row) => `${row.title || row.id} (${row.workspace})` })}`
  return paragraphs([
    `${counted(sessions, 'session')} with ${counted(totals.requests, 'request')}${within} ${cost}.`,
    `dsh-diet would have saved, by estimate:\n${savingsTable(totals, levels, {
      'blind calls': ({ blindCalls, calls }) => percent(calls > 0 ? blindCalls / calls : null),
      level: (row) => row.level,
    })}`,
    'A blind call quoted text that would have been hidden. A live model would first have had to\nfetch that back, which these figures leave out.',
    named('Gain most', gains),
    named('Lose most', losses) || `No session loses at ${level}.`,
    caveats(totals).join('\n'),
    skippedText(skipped),
  ])
}
