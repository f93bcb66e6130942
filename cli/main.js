#!/usr/bin/env node
// The `dsh-diet` command. It only reads, and needs neither DSH nor a network.
import { join, sep } from 'node:path'
import { loadCore } from '../host/core/index.js'
import { codeOf, messageOf, Refusal } from '../host/faults.js'
import { storedHeaders, storedLogs } from '../host/forecast/logs.js'
import { readOverview } from '../host/forecast/overview.js'
import { forecast } from '../host/forecast/run.js'
import { archiveDirOf } from '../host/storage/archive/index.js'
import { statOf } from '../host/storage/files.js'
import { forecastText } from './forecast-text.js'
import { HELP, readOptions } from './options.js'
import { runPreview } from './preview.js'
import { reportText } from './report-text.js'
import { asJson, asText, progressBar } from './terminal.js'

/** @import { Core } from '../host/core/index.js' */
/** @import { Options } from './options.js' */
/** @import { Totals } from '../host/protocol.js' */
/**
 * @typedef {object} Outcome
 * @property {{ sessions: number, skipped: number } & Totals & Record<string, unknown>} figures
 * @property {() => string} text
 * @property {string} ifEmpty
 */

/** @param {Core} core @param {Options} options @returns {Promise<Outcome>} */
async function runForecast(core, { home, period, settings, level, within }) {
  const logs = storedLogs(core, home, period)
  const archive = join(archiveDirOf(core.ask('resolveSettings', settings).settings, join(home, 'dsh-diet')), sep)
  const bar = progressBar(logs.length)
  const result = await forecast(core, { period, settings, archive }, logs, { onProgress: bar.show }).finally(bar.clear)
  const { sessions, skipped, levels, breakdown, findings, recommendation } = result
  const chosen = levels.find((one) => one.level === level) ?? levels[0]
  return {
    figures: {
      sessions,
      skipped: skipped.length,
      ...chosen.totals,
      level,
      levels,
      breakdown,
      findings,
      recommendation,
      skippedLogs: skipped,
    },
    text: () => forecastText(result, chosen, within),
    ifEmpty: `${home} has no session that made a request${within}.`,
  }
}

/** @param {Core} core @param {Options} options @returns {Promise<Outcome>} */
async function runReport(core, { home, period, settings, within }) {
  const request = { period, settings, headers: storedHeaders(core, home), withStoredPricing: true }
  const overview = await readOverview(core.open(), join(home, 'dsh-diet'), request)
  const { all, sessions: bySession, unreadable, ...groups } = overview
  const sessions = bySession.length
  return {
    figures: { sessions, skipped: unreadable.length, ...all, ...groups, bySession, skippedLogs: unreadable },
    text: () => reportText(overview, sessions, within),
    ifEmpty: `dsh-diet has counted no request in ${home}${within}. To see what it would save, run: dsh-diet forecast`,
  }
}

async function main() {
  const core = loadCore()
  const options = readOptions(core, process.argv.slice(2))
  if (!options) return console.log(HELP)
  if (options.command === 'preview') return runPreview(core, options)
  if (!statOf(options.home)?.isDirectory())
    throw new Refusal(`${options.home} is not a folder. Name DSH's home with --home`)
  const { figures, text, ifEmpty } = await (options.command === 'forecast' ? runForecast : runReport)(core, options)
  const isEmpty = figures.sessions + figures.skipped === 0
  if (!options.json) return console.log(isEmpty ? asText(ifEmpty) : text())
  if (isEmpty) console.error(asText(ifEmpty))
  console.log(asJson(figures))
}

// A reader such as `head` may leave early.
process.stdout.on('error', (error) => process.exit(codeOf(error) === 'EPIPE' ? 0 : 1))
await main().catch((error) => {
  console.error(`dsh-diet: ${asText(messageOf(error))}`)
  process.exitCode = error instanceof Refusal ? 2 : 1
})
