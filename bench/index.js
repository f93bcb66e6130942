// npm run bench [-- --json]: times both cores against plain JS. With --json the last line holds the native figures,
// and WebAssembly's under `wasm`.
import { execFileSync } from 'node:child_process'
import { fileURLToPath } from 'node:url'

/** @type {Record<string, number>} */
const LIMITS = {
  step_vs_js: 1,
  cold_growth_10x: 15,
  scan_vs_js: 0.8,
  scan_growth_10x: 15,
  stall_vs_js: 0.2,
  session_growth_10x: 15,
  full_archive_write: 5,
  forecast_growth_10x: 15,
  live_memory_ratio: 3,
  scan_memory_ratio: 2,
}

/**
 * Each part has a process of its own, so that one's garbage does not slow the other.
 * @param {'native' | 'wasm'} core
 * @returns {Record<string, number>}
 */
function measure(core) {
  const env = { ...process.env, DSH_DIET_CORE: core }
  const parts = ['history.js', 'scan.js', 'archive.js', 'forecast.js'].flatMap((name) => {
    const output = execFileSync(process.execPath, [fileURLToPath(new URL(name, import.meta.url))], {
      env,
      encoding: 'utf8',
    })
    return Object.entries(JSON.parse(output))
  })
  return Object.fromEntries(parts.map(([key, value]) => [key, Number(value.toPrecision(3))]))
}

const [native, wasm] = [measure('native'), measure('wasm')]
const row = (/** @type {string} */ key) => ({
  native: native[key],
  wasm: wasm[key],
  ...(key in LIMITS && { 'limit (native)': LIMITS[key] }),
})
console.table(Object.fromEntries(Object.keys(native).map((key) => [key, row(key)])))
if (process.argv.includes('--json')) console.log(JSON.stringify({ ...native, wasm }))
