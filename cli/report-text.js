// What `dsh-diet report` prints.
import { hasPrice, money } from '../host/forecast/money.js'
import { counted, number, paragraphs, percent, savingsTable, sentences } from './figures.js'
import { table } from './terminal.js'

/** @import { Group, Overview, Totals } from '../host/protocol.js' */

/** @param {Totals} all */
function headline(all) {
  const { saved, stock, inputShare, billShare, tokens, currency } = all
  const size = (/** @type {number | null} */ share) => percent(share && Math.abs(share))
  if (!hasPrice(all))
    return `It sent ${number(tokens.sent)} tokens, where DSH alone would have sent about ${number(tokens.stock)}.`
  const shares = `${size(inputShare)} of the input, and ${size(billShare)} of the whole bill`
  const amount = all.isLoss ? `cost about ${money(-saved, currency)} more` : `saved about ${money(saved, currency)}`
  return `It ${amount}: ${shares}. DSH alone would have cost ${money(stock.input + stock.output, currency)}.`
}

/** @param {Overview} overview @param {number} sessions @param {string} within */
export function reportText({ all, days, workspaces, models, rules, unreadable }, sessions, within) {
  const by = (/** @type {string} */ what, /** @type {Group[]} */ groups) =>
    groups.length > 0 &&
    savingsTable(all, groups, {
      requests: ({ totals }) => number(totals.requests),
      [what]: ({ name }) => name || 'unknown',
    })
  const ruleRows = rules.map(({ label, saved, tokens }) => [
    hasPrice(all) ? money(saved, all.currency) : '-',
    number(tokens),
    label.text,
  ])
  return paragraphs([
    sessions > 0 &&
      `dsh-diet ran in ${counted(sessions, 'session')} with ${counted(all.requests, 'request')}${within}.\n${headline(all)}`,
    by('day', days),
    by('workspace', workspaces),
    by('model', models),
    rules.length > 0 && table([['saved', 'fewer tokens', 'rule'], ...ruleRows]),
    sentences([...all.caveats, ...unreadable.map(({ said }) => said)]),
  ])
}
