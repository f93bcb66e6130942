// Takes recorded conversations through the engine of `dsh-diet forecast`, and prices them. For tuning in seconds.
//   npm run replay -- FOLDER [--level lean] [--miss-ratio 10] [--settings '{"keepRecentSteps": 5}'] [--each] [--blind]
// Tokens are the core's estimates, so a run on the real DSH has the last word.
import { parseArgs } from 'node:util'
import { loadCore } from '../host/core/index.js'
import { forecast } from '../host/forecast/run.js'
import { main } from '../scripts/lib/run.js'
import { conversationFiles, readConversation, toLog } from './corpus.js'

/** @import { LevelForecast } from '../host/protocol.js' */

const USAGE = 'usage: npm run replay -- FOLDER [--level NAME] [--miss-ratio N] [--settings JSON] [--each] [--blind]'
/** A blind call is charged one more request, and this much uncached text. */
const REREAD_TOKENS = 2000
const NO_LEDGER = { totals: { path: '' }, entries: { path: '' } }

/** @param {LevelForecast[]} runs @param {number} missRatio */
function summarize(runs, missRatio) {
  const sum = (/** @type {(run: LevelForecast) => number} */ pick) => runs.reduce((total, run) => total + pick(run), 0)
  const charged = (/** @type {LevelForecast} */ run) =>
    run.totals.cost.ours + run.blindRequestTokens + run.blindCalls * REREAD_TOKENS * missRatio
  const [stock, output] = [sum((run) => run.totals.stock.input), sum((run) => run.totals.stock.output)]
  const bill = sum(charged) / sum((run) => run.totals.cost.stock)
  const figures = {
    bill,
    whole_bill: (bill * stock + output) / (stock + output),
    sent: sum((run) => run.totals.tokens.sent) / sum((run) => run.totals.tokens.stock),
    worst_bill: Math.max(...runs.map((run) => charged(run) / (run.totals.cost.stock || 1))),
    blind_calls: sum((run) => run.blindCalls) / (sum((run) => run.calls) || 1),
    blind_edits: sum((run) => run.blindEdits) / (sum((run) => run.edits) || 1),
    sweeps: sum((run) => run.sweeps),
  }
  return JSON.stringify(figures, (_, value) => (typeof value === 'number' ? Number(value.toFixed(4)) : value))
}

await main(async () => {
  const [text, flag] = /** @type {const} */ ([{ type: 'string' }, { type: 'boolean' }])
  const options = { level: text, 'miss-ratio': text, settings: text, each: flag, blind: flag }
  const { values, positionals } = parseArgs({ allowPositionals: true, options })
  if (positionals.length !== 1) throw new Error(USAGE)
  const core = loadCore()
  const settings = JSON.parse(values.settings ?? '{}')
  for (const [name, text] of Object.entries({ level: values.level, cacheMissRatio: values['miss-ratio'] }))
    if (text !== undefined) Object.assign(settings, core.ask('readSetting', { name, text }))
  const { level, cacheMissRatio } = core.ask('resolveSettings', settings).settings
  const request = { period: { now: 0, utcOffset: 0 }, settings, levels: [level], listsBlindCalls: values.blind }
  const counter = core.open()

  const runs = []
  for (const { name, path } of conversationFiles(positionals[0])) {
    const lines = toLog(name, readConversation(path), (text) => counter.call('countTokens', text))
    const log = { name, ledger: () => NO_LEDGER, read: () => [Buffer.from(lines.join(''))] }
    const { levels, skipped } = await forecast(core, request, [log])
    if (skipped.length > 0) throw new Error(`${name} cannot be replayed: ${skipped[0].reason} ${skipped[0].cause}`)
    for (const { reply, tool, hidden } of levels[0].blind)
      console.log(`  ${reply} ${tool} quotes ${hidden.length}: ${hidden.slice(0, 3).join(' | ').slice(0, 200)}`)
    if (values.each) console.log(name, summarize(levels, cacheMissRatio))
    runs.push(...levels)
  }
  if (runs.length === 0) throw new Error(`${positionals[0]} holds no .jsonl file`)
  console.log(summarize(runs, cacheMissRatio))
})
