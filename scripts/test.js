// npm test                      the Rust tests, then every JS test
// npm test -- [OPTION] FILE...  only these JS tests; an option goes to `node --test`
import { existsSync, readdirSync } from 'node:fs'
import { join } from 'node:path'
import { workingTreeHome } from './dsh/home.js'
import { runNodeOffline } from './lib/offline.js'
import { npm, ROOT, run } from './lib/run.js'

const args = process.argv.slice(2)
const options = args.filter((arg) => arg.startsWith('-'))
const chosen = args.filter((arg) => !arg.startsWith('-'))
const everyFile = readdirSync(join(ROOT, '__test__'), { recursive: true, encoding: 'utf8' })
  .filter((name) => name.endsWith('.test.js'))
  .map((name) => join(ROOT, '__test__', name))

if (!existsSync(join(ROOT, 'node_modules'))) npm(['ci'])
if (args.length === 0) run('cargo', ['test', '--locked'])
// Whatever needs a registry has to happen before the network goes.
workingTreeHome()
const files = chosen.length > 0 ? chosen : everyFile
process.exitCode = runNodeOffline(['--test', '--test-reporter=spec', '--test-concurrency=2', ...options, ...files])
