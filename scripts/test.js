// npm test                      the Rust tests, then every JS test
// npm test -- --wasm            the JS tests again, on the WebAssembly core
// npm test -- [OPTION] FILE...  only these JS tests; an option goes to `node --test`
import { readdirSync, statSync } from 'node:fs'
import { join, relative } from 'node:path'
import { pathToFileURL } from 'node:url'
import { runNodeOffline } from './lib/offline.js'
import { main, npm, ROOT, run } from './lib/run.js'
import { freshTree } from './lib/test-tree.js'

/** These choose their own core or use none, so a second run would show nothing new. */
const SAME_ON_ANY_CORE = /[\\/](core|install|live|harness)\.test\.js$/

/** @param {string} path */
const changedAt = (path) => statSync(join(ROOT, path), { throwIfNoEntry: false })?.mtimeMs ?? 0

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
  const needsWasm = process.env.DSH_DIET_CORE || files.some((file) => /(core|install)\.test\.js$/.test(file))
  const tree = await freshTree(needsWasm ? ['native', 'wasm'] : ['native'])
  // Whatever needs a registry has to happen before the network goes.
  /** @type {typeof import('./dsh/home.js')} */
  const { workingTreeHome } = await import(pathToFileURL(join(tree, 'scripts', 'dsh', 'home.js')).href)
  workingTreeHome()
  const inTree = files.map((file) => join(tree, relative(ROOT, file)))
  process.exitCode = runNodeOffline(['--test', '--test-reporter=spec', '--test-concurrency=2', ...options, ...inTree])
})
