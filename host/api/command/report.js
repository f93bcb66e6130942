// The text of /diet. DSH shows only its first line until it is clicked.

/** @import { Outlook, Pause, Report, Rule } from '../../protocol.js' */

/** @type {Record<Rule, string>} */
const RULES = {
  output: 'tool output',
  repeats: 'repeated reads',
  thinking: 'old thinking',
  results: 'old results',
  terminal: 'terminal inputs',
  middle: 'middle turns',
}

/** @type {Record<Pause['reason'], string>} */
const PAUSES = {
  provider: 'this provider may sign its history, and is not in sweepProviders',
  refused: 'the provider refused a trimmed request and took the original; /diet resume tries again',
  thinkingShrank: 'thinking stayed very short after it was swept; /diet resume tries again',
  emptyReplies: 'replies came back empty after thinking was swept; /diet resume tries again',
  record: "this session's record cannot be read",
  archive: "the model's tools cannot reach the archive",
}

const number = new Intl.NumberFormat('en-US').format

/**
 * @param {number} amount
 * @param {string} noun
 */
export function count(amount, noun) {
  return `${number(amount)} ${noun}${amount === 1 ? '' : 's'}`
}

/** @param {Report} report */
export function reportText(report) {
  const { tokens, results, outputChars } = report
  /** @type {[string, string][]} */
  const rows = [
    ['results inspected', number(results.inspected)],
    ['  characters in, out', `${number(results.charsIn)}, ${number(results.charsOut)}`],
    ['  tokens in, out', `${number(results.tokensIn)}, ${number(results.tokensOut)}`],
    [
      '  characters removed',
      Object.entries(outputChars)
        .map(([pass, chars]) => `${number(chars)} ${pass}`)
        .join(', '),
    ],
    ['requests', number(report.requests)],
    ['  tokens sent', `${number(tokens.sent)}, ${number(tokens.cached)} of them cached (the provider's count)`],
    ['  stock DSH would send', `${number(tokens.stock)}, ${number(tokens.stockCached)} of them cached (estimated)`],
    ['  input cost', `${number(report.cost.ours)} against stock's ${number(report.cost.stock)}, in cached tokens`],
    ['tokens saved by rule', ''],
    ...Object.entries(RULES).map(([rule, label]) => row(`  ${label}`, report.savedByRule[/** @type {Rule} */ (rule)])),
    ['sweeps', number(report.sweeps)],
    ['core', report.core],
  ]
  const table = rows.map(([label, value]) => `${label.padEnd(24)}${value}`.trimEnd())
  const warnings = report.notices.map((notice) => `Warning: ${notice}`)
  return [headline(report), ...table, outlookText(report), ...pauseTexts(report.paused), ...warnings].join('\n')
}

/**
 * @param {string} label
 * @param {number} value
 * @returns {[string, string]}
 */
function row(label, value) {
  return [label, number(value)]
}

/** @param {Report} report */
function headline({ enabled, saving, tokens, notices, paused }) {
  const flags = [
    !enabled && 'off now',
    paused.length > 0 && 'partly paused',
    notices.length > 0 && count(notices.length, 'warning'),
  ]
  const suffix = flags.some(Boolean) ? ` (${flags.filter(Boolean).join(', ')})` : ''
  if (saving === null) return `dsh-diet has counted no request in this session yet${suffix}`
  const percent = (saving * 100).toFixed(1).replace('-0.0', '0.0')
  const sent = `${number(tokens.sent)} tokens sent instead of ${number(tokens.stock)}`
  const why = percent.startsWith('-') ? ', as a cache rebuild has not paid for itself yet' : ''
  return `dsh-diet saved ${percent}% of the input cost${why}: ${sent}${suffix}`
}

/** @param {Outlook} outlook */
export function describeSweep({ items, tokens, rebuildTokens, paybackRequests }) {
  return (
    `${count(items, 'item')} and spare each request about ${count(tokens, 'token')}. ` +
    `That rebuilds ${count(rebuildTokens, 'cached token')}, which pays after about ${count(paybackRequests, 'request')}.`
  )
}

/** @param {Report} report */
function outlookText({ outlook, sweeps }) {
  const opening = sweeps === 0 ? 'Nothing has been swept' : 'No further sweep yet'
  switch (outlook.state) {
    case 'off':
      return `${opening}: no sweep rule is running.`
    case 'nothing':
      return `${opening}: all that is left is recent, in use or protected.`
    case 'queued':
      return `The next request will sweep ${describeSweep(outlook)}`
    default: {
      const due =
        outlook.dueInRequests === null
          ? 'only when much more text is old'
          : `in about ${count(outlook.dueInRequests, 'request')}`
      return `${opening}: rebuilding the cache would cost more than it saves. A sweep will pay ${due}.
/diet now would sweep ${describeSweep(outlook)}`
    }
  }
}

/** @param {Pause[]} paused */
function pauseTexts(paused) {
  return Object.entries(PAUSES).flatMap(([reason, why]) => {
    const rules = paused.filter((pause) => pause.reason === reason).map(({ rule }) => RULES[rule])
    return rules.length > 0 ? [`Paused (${rules.join(', ')}): ${why}.`] : []
  })
}
