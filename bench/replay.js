// Replays recorded conversations through Repeats and Sweep, in this process, and prices them. For tuning in seconds.
//   npm run replay -- FOLDER [--each] [--blind] [--settings '{"keepRecentSteps": 5}']
// Tokens are the core's estimates and the Output stage is left out, so a run on the real DSH has the last word.
import { parseArgs } from 'node:util'
import { loadCore } from '../host/core/index.js'
import { Mirror } from '../host/core/mirror.js'
import { conversationFiles, readConversation } from './corpus.js'
import { Cache, MISS_RATIO } from './pricing.js'
import { Sight } from './sight.js'

/** @import { Message } from '../host/dsh.js' */

const ROUTE = { provider: 'deepseek-official', model: 'deepseek-flash', window: 1e6, maxTokens: 256_000 }
const ARCHIVE = '/home/someone/.dsh/dsh-diet/archive/'
/** A call whose grounds we removed is charged one more request, and this much uncached text. */
const REREAD_TOKENS = 2000

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: { each: { type: 'boolean' }, blind: { type: 'boolean' }, settings: { type: 'string', default: '{}' } },
})
if (positionals.length !== 1) {
  console.error('usage: npm run replay -- FOLDER [--each] [--blind] [--settings JSON]')
  process.exit(2)
}
const core = loadCore()
const counter = core.open()
const countTokens = (/** @type {string} */ text) => counter.call('countTokens', text)

/** @param {Message[]} messages */
function replay(messages) {
  const [engine, mirror] = [core.open(), new Mirror()]
  engine.call('configure', { global: JSON.parse(values.settings), archive: { folder: ARCHIVE, isOutOfReach: false } })
  const [stock, ours] = [0, 1].map(() => ({ cache: new Cache(countTokens), sight: new Sight() }))
  const totals = { calls: 0, edits: 0, blindCalls: 0, blindEdits: 0, rereads: 0 }
  for (const [index, reply] of messages.entries()) {
    if (reply.role !== 'assistant') continue
    const logged = messages.slice(0, index)
    engine.call('update', mirror.update(logged, ROUTE))
    const prepared = engine.call('prepare', { purpose: 'step', length: index, mayPlan: true, unwritten: [] })
    mirror.apply(prepared)
    const sent = mirror.trimmed() ?? logged
    stock.cache.charge(logged, reply)
    const usage = { ...ours.cache.charge(sent, reply), written: 0, output: 0 }
    const outcome = { time: 0, attempt: prepared.attempt, fellBack: false, finish: 'stop', saidSomething: true }
    engine.call('observe', { kind: 'reply', ...outcome, usage })
    stock.sight.show(logged)
    ours.sight.show(sent)
    for (const call of reply.content.filter((block) => block.type === 'tool-call')) {
      const hidden = stock.sight.quotedBy(call).filter((quote) => !ours.sight.has(quote))
      const isEdit = Number(call.name === 'edit')
      totals.calls++
      totals.edits += isEdit
      if (hidden.length === 0) continue
      totals.blindCalls++
      totals.blindEdits += isEdit
      totals.rereads += usage.sent + REREAD_TOKENS * MISS_RATIO
      if (values.blind)
        console.log(
          `  ${reply.id} ${call.name} quotes ${hidden.length}: ${hidden.slice(0, 3).join(' | ').slice(0, 200)}`,
        )
    }
  }
  const { cost, sweeps } = engine.call('report', { core: core.kind, notices: [] })
  engine.close()
  return { ...totals, sweeps, stock: stock.cache.totals, ours: ours.cache.totals, ledger: cost }
}

/** @param {ReturnType<typeof replay>[]} runs */
function summarize(runs) {
  const sum = (/** @type {(run: (typeof runs)[number]) => number} */ pick) =>
    runs.reduce((total, run) => total + pick(run), 0)
  const figures = {
    bill: sum((run) => run.ours.bill + run.rereads) / sum((run) => run.stock.bill),
    strict_bill: sum((run) => run.ours.strictBill + run.rereads) / sum((run) => run.stock.strictBill),
    sent: sum((run) => run.ours.sent) / sum((run) => run.stock.sent),
    worst_bill: Math.max(...runs.map((run) => (run.ours.bill + run.rereads) / run.stock.bill)),
    blind_calls: sum((run) => run.blindCalls) / (sum((run) => run.calls) || 1),
    blind_edits: sum((run) => run.blindEdits) / (sum((run) => run.edits) || 1),
    ledger_bill: sum((run) => run.ledger.ours) / sum((run) => run.ledger.stock),
    sweeps: sum((run) => run.sweeps),
  }
  return JSON.stringify(figures, (_, value) => (typeof value === 'number' ? Number(value.toFixed(4)) : value))
}

const runs = conversationFiles(positionals[0]).map(({ name, path }) => {
  const run = replay(readConversation(path))
  if (values.each) console.log(name, summarize([run]))
  return run
})
if (runs.length === 0) throw new Error(`${positionals[0]} holds no .jsonl file`)
console.log(summarize(runs))
