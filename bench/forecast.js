// The CPU time and the memory that `dsh-diet forecast` takes for all three levels, on a home with few sessions and on one
// with ten times as many. The logs are plain text.
import { execFileSync } from 'node:child_process'
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { fileURLToPath } from 'node:url'
import { loadCore } from '../host/core/index.js'
import { storedLogs } from '../host/forecast/logs.js'
import { forecast } from '../host/forecast/run.js'
import { toLog } from './corpus.js'
import { conversation } from './history-sample.js'

const SESSIONS = 10
const MESSAGES = 300
const THIS_FILE = fileURLToPath(import.meta.url)

/** Returns the size of the logs. @param {string} home @param {number} sessions */
function fillHome(home, sessions) {
  const messages = conversation(MESSAGES)
  let bytes = 0
  for (let n = 0; n < sessions; n++) {
    const folder = join(home, 'sessions', 'project', `session-${n}`)
    const log = toLog(`session-${n}`, messages, (text) => Math.ceil(text.length / 4)).join('')
    mkdirSync(folder, { recursive: true })
    writeFileSync(join(folder, 'session.v4.jsonl'), log)
    bytes += Buffer.byteLength(log)
  }
  return bytes
}

/** @param {string} home */
async function timeForecast(home) {
  const [core, period] = [loadCore(), { now: Date.now(), utcOffset: 0 }]
  const before = process.cpuUsage()
  const { skipped, levels } = await forecast(core, { period, settings: {} }, storedLogs(core, home, period))
  const { user, system } = process.cpuUsage(before)
  if (skipped.length > 0 || !levels.some(({ sweeps }) => sweeps > 0))
    throw new Error('the forecast did not do its work')
  return { ms: (user + system) / 1000, peakMb: process.resourceUsage().maxRSS / 1000 }
}

function measureForecast() {
  const folder = mkdtempSync(join(tmpdir(), 'dsh-diet-bench-'))
  try {
    const [few, many] = [SESSIONS, SESSIONS * 10].map((sessions) => {
      const home = join(folder, `${sessions}`)
      const bytes = fillHome(home, sessions)
      return { bytes, ...JSON.parse(execFileSync(process.execPath, [THIS_FILE, home], { encoding: 'utf8' })) }
    })
    return {
      forecast_growth_10x: many.ms / few.ms,
      forecast_memory_growth_10x: many.peakMb / few.peakMb,
      forecast_mb_per_second: many.bytes / 1000 / many.ms,
      forecast_10x_log_mb: many.bytes / 1e6,
      forecast_10x_peak_mb: many.peakMb,
    }
  } finally {
    rmSync(folder, { recursive: true, force: true })
  }
}

const [home] = process.argv.slice(2)
console.log(JSON.stringify(home ? await timeForecast(home) : measureForecast()))
