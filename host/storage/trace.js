// The `trace` option: one JSON line a decision.
import { appendFileSync, mkdirSync, renameSync, statSync } from 'node:fs'
import { join } from 'node:path'

/** Tens of thousands of decisions. Past it, the file takes the place of the one older file. */
const MAX_BYTES = 8 << 20

/**
 * @param {string} home The plugin's folder.
 * @param {object} line
 */
export function appendTrace(home, line) {
  const path = join(home, 'trace.jsonl')
  mkdirSync(home, { recursive: true, mode: 0o700 })
  if ((statSync(path, { throwIfNoEntry: false })?.size ?? 0) > MAX_BYTES)
    renameSync(path, join(home, 'trace.old.jsonl'))
  appendFileSync(path, `${JSON.stringify({ time: new Date().toISOString(), ...line })}\n`, { mode: 0o600 })
}
