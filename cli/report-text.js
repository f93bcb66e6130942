// What `dsh-diet report` prints.
import { caveats, counted, hasPrice, moneyOf, number, paragraphs, percent, savingsTable } from './figures.js'
import { asText, table } from './terminal.js'

/** @import { Group, Overview, Totals } from '../host/protocol.js' */

/** @type {Record<string, string>} */
const NOT_RULES = { fetchBack: 'text that the model fetched back', other: 'other cache rebuilds' }

/** @param {Totals} all */
function headline(all) {
  const { saved, stock, inputShare, billShare, tokens } = all
  const [money, size] = [moneyOf(all), (/** @type {number | null} */ share) => percent(share && Math.abs(share))]
  if (!hasPrice(all))
    return `It sent ${number(tokens.sent)} tokens, where DSH alone would have sent about ${number(tokens.stock)}.`
  const shares = `${size(inputShare)} of the input, and ${size(billShare)} of the whole bill`
  const amount = saved < 0 ? `cost about ${money(-saved)} more` : `saved about ${money(saved)}`
  return `It ${amount}: ${shares}. DSH alone would have cost ${money(stock.input + stock.output)}.`
}

/** @param {Overview} overview @param {number} sessions @param {string} within */
export function reportText({ all, days, workspaces, models, rules, unreadable }, sessions, within) {
  const by = (/** @type {string} */ what, /** @type {Group[]} */ groups) =>
    groups.length > 0 &&
    savingsTable(all, groups, {
      requests: ({ totals }) => number(totals.requests),
      [what]: ({ name }) => name || 'unknown',
    })
  const money = hasPrice(all) ? moneyOf(all) : () => '-'
  const ruleRows = rules.map(({ name, saved, tokens }) => [money(saved), number(tokens), NOT_RULES[name] ?? name])
  const damage = unreadable.map(({ cause }) => `  ${asText(cause)}`)
  return paragraphs([
    sessions > 0 &&
      `dsh-diet ran in ${counted(sessions, 'session')} with ${counted(all.requests, 'request')}${within}.\n${headline(all)}`,
    by('day', days),
    by('workspace', workspaces),
    by('model', models),
    rules.length > 0 && table([['saved', 'fewer tokens', 'rule'], ...ruleRows]),
    caveats(all).join('\n'),
    damage.length > 0 && [`Skipped ${counted(damage.length, 'ledger')}:`, ...damage].join('\n'),
  ])
}
