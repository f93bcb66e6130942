import assert from 'node:assert/strict'
import { spawnSync } from 'node:child_process'
import { mkdtempSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { ROOT, remove } from '../../scripts/lib/run.js'

export function scratchHome(t) {
  const home = mkdtempSync(join(tmpdir(), 'dsh-diet 家-'))
  t.after(() => remove(home))
  return home
}

/** Runs the `dsh-diet` command. */
export function cli(args, env) {
  const options = { encoding: 'utf8', env: { ...process.env, ...env } }
  return spawnSync(process.execPath, [join(ROOT, 'cli', 'main.js'), ...args], options)
}

export function figures(args, env) {
  const { status, stdout, stderr } = cli([...args, '--json'], env)
  assert.equal(status, 0, stderr)
  return JSON.parse(stdout.trimEnd().split('\n').at(-1))
}

/** Dollars for a million tokens off-peak, cached and not. DeepSeek's are its own. */
const PRICES = { 'deepseek-flash': [0.003, 0.15], 'deepseek-v4-pro': [0.022, 0.66], 'claude-opus-5': [0.05, 0.5] }

/** The same prices as an option, so that no test depends on the hour. */
export const FLAT_PRICES = Object.entries(PRICES).map(([model, [hit, miss]]) => `${model}=${hit}/${miss}/1`)

/** What the mock model would charge for the input of these requests. DSH logs no usage for a title. */
export function inputCost(requests) {
  const billed = requests.filter(({ purpose, status }) => purpose !== 'title' && status === 200)
  return billed.reduce((sum, { body, usage }) => {
    const [hit, miss] = PRICES[body.model]
    return sum + (usage.cached * hit + (usage.sent - usage.cached) * miss) / 1e6
  }, 0)
}
