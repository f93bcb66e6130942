// npm test                      the Rust tests, then every JS test
// npm test -- --wasm            the JS tests again, on the WebAssembly core
// npm test -- [OPTION] FILE...  only these JS tests; an option goes to `node --test`
import { spawnSync } from 'node:child_process'
import { readdirSync, statSync } from 'node:fs'
import { join } from 'node:path'
import { refresh } from './cores/build.js'
import { workingTreeHome } from './dsh/home.js'
import { runNodeOffline } from './lib/offline.js'
import { main, npm, ROOT, run } from './lib/run.js'

/** These choose their own core or use none, so a second run would show nothing new. */
const SAME_ON_ANY_CORE = /[\\/](core|install|live|harness)\.test\.js$/

/** @param {string} path */
const changedAt = (path) => statSync(join(ROOT, path), { throwIfNoEntry: false })?.mtimeMs ?? 0

function refreshClient() {
  const script = join(ROOT, 'scripts', 'build-client.js')
  if (spawnSync(process.execPath, [script, '--check']).status !== 0) run(process.execPath, [script])
}

function everyTestFile() {
  return readdirSync(join(ROOT, '__test__'), { recursive: true, encoding: 'utf8' })
    .filter((name) => name.endsWith('.test.js'))
    .map((name) => join(ROOT, '__test__', name))
}

await main(async () => {
  const args = process.argv.slice(2)
  const options = args.filter((arg) => arg.startsWith('-') && arg !== '--wasm')
  const chosen = args.filter((arg) => !arg.startsWith('-'))
  const onWasm = args.includes('--wasm')
  if (onWasm) process.env.DSH_DIET_CORE = 'wasm'
  const files = chosen.length > 0 ? chosen : everyTestFile().filter((file) => !(onWasm && SAME_ON_ANY_CORE.test(file)))

  if (changedAt('node_modules/.package-lock.json') < changedAt('package-lock.json')) npm(['ci', '--include=dev'])
  if (args.length === 0) run('cargo', ['test', '--locked'])
  await refresh('native')
  if (process.env.DSH_DIET_CORE || files.some((file) => /(core|install)\.test\.js$/.test(file))) await refresh('wasm')
  refreshClient()
  // Whatever needs a registry has to happen before the network goes.
  workingTreeHome()
  process.exitCode = runNodeOffline(['--test', '--test-reporter=spec', '--test-concurrency=2', ...options, ...files])
})
