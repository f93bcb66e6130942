// Installs as users do, from outside the checkout and with no Rust, and then with cores that are broken.
import assert from 'node:assert/strict'
import { cpSync, existsSync, mkdtempSync, readFileSync, statSync, truncateSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { delimiter, join } from 'node:path'
import { after, test } from 'node:test'
import { pathToFileURL } from 'node:url'
import { CORE_FILES } from '../host/core/index.js'
import { shippedPaths } from '../scripts/dsh/home.js'
import { dshEnvironment, dshPlugin } from '../scripts/dsh/runtime.js'
import { capture, npm, ROOT, remove } from '../scripts/lib/run.js'
import { bash, boot, read } from './support/dsh.js'

const scratch = mkdtempSync(join(tmpdir(), 'dsh-diet-install-'))
after(() => remove(scratch))

const hasRust = (folder) => ['cargo', 'rustc'].some((name) => existsSync(join(folder, name)))
const PATH = dshEnvironment(scratch)
  .PATH.split(delimiter)
  .filter((folder) => !hasRust(folder))
  .join(delimiter)

const repository = join(scratch, 'repository')
const git = (...args) =>
  capture('git', ['-c', 'user.name=test', '-c', 'user.email=test@example.com', ...args], { cwd: repository })

/** A repository of the working tree as it is now, committed or not. */
function gitUrl() {
  const tracked = capture('git', ['ls-files', '-z']).split('\0').filter(Boolean)
  for (const path of [...tracked, ...shippedPaths()].filter((path) => existsSync(join(ROOT, path)))) {
    cpSync(join(ROOT, path), join(repository, path), { recursive: true })
  }
  git('init')
  git('add', '--all')
  git('commit', '--no-gpg-sign', '--message', 'Snapshot')
  return `git+${pathToFileURL(repository)}`
}

const BUILD = 'seq -f "step %g done" 300; echo "error: disk on fire"; seq -f "step %g done" 301 20000; exit 1'
const NOISY = bash('sh build.sh')
const LINES = Array.from({ length: 80 }, (_, line) => `line ${line} of the notes, which nobody changes`).join('\n')

async function work(dsh) {
  dsh.write('build.sh', BUILD)
  dsh.write('notes.txt', LINES)
  const session = await dsh.session()
  const [noisy, first, second] = (await session.prompt('Go', [NOISY, read('notes.txt'), read('notes.txt')])).results
  return { noisy, first, second, report: (await session.command('/diet details')).text }
}

async function assertTrims(dsh, core) {
  const { noisy, first, second, report } = await work(dsh)
  assert.match(noisy, /error: disk on fire/)
  assert.ok(noisy.length <= 32_000)
  assert.ok(second.length < first.length / 4)
  assert.match(report, new RegExp(`^core +${core}$`, 'm'))
  return report
}

function assertSubcommandsRun(dsh) {
  const options = { cwd: scratch, env: { ...process.env, PATH, DSH_DIET_CORE: '' } }
  const cli = (...args) => capture(process.execPath, [join(dsh.pluginFolder, 'cli', 'main.js'), ...args], options)
  assert.match(cli('preview', dsh.write('some.log', LINES)), /line 79 of the notes/)
  assert.ok(JSON.parse(cli('report', '--home', dsh.home, '--json')).saved > 0)
  assert.equal(JSON.parse(cli('forecast', '--home', dsh.home, '--json')).sessions, 0)
}

async function assertInstalls(spec) {
  const dsh = await boot({ stock: true, env: { PATH, DSH_DIET_CORE: '' }, prepare: (dsh) => dsh.plugin(['add', spec]) })
  await assertTrims(dsh, 'native')
  await dsh.restart({ env: { PATH, DSH_DIET_CORE: 'wasm' } })
  await assertTrims(dsh, 'wasm')
  assert.deepEqual([dsh.stderr, dsh.warnings.filter((text) => text.includes('dsh-diet'))], ['', []])
  assert.equal((await dsh.fetch('api/diet/settings', { json: { level: 'lean' } })).status, 200)
  assertSubcommandsRun(dsh)
  return dsh
}

test('an npm pack tarball is under 7 MB, and trims on both cores', async () => {
  const tarball = join(scratch, npm(['pack', '--silent', '--pack-destination', scratch]).trim())
  assert.ok(statSync(tarball).size < 7e6)
  await assertInstalls(tarball)
})

test('an install from a git URL trims on both cores, and `update` fetches a later commit', async () => {
  const dsh = await assertInstalls(gitUrl())
  await dsh.stop()
  writeFileSync(join(repository, 'README.md'), 'A later commit.')
  git('add', '--all')
  git('commit', '--no-gpg-sign', '--message', 'Later')
  dsh.plugin(['update', 'dsh-diet'])
  assert.equal(readFileSync(join(dsh.pluginFolder, 'README.md'), 'utf8'), 'A later commit.')
})

test('a truncated native core gives way to WebAssembly, and /diet says why', async () => {
  const prepare = (dsh) => truncateSync(join(dsh.pluginFolder, 'prebuilds', CORE_FILES.native), 500_000)
  const dsh = await boot({ env: { DSH_DIET_CORE: '' }, prepare })
  assert.match(await assertTrims(dsh, 'wasm'), /does not match its checksum/)
})

test('with no core at all it says so at load, and passes everything through', async () => {
  const prepare = (dsh) => remove(join(dsh.pluginFolder, 'prebuilds'))
  const dsh = await boot({ settings: { timing: 'always' }, prepare })
  assert.match(dsh.warnings.join('\n'), /passing everything through: no core for/)
  const { noisy, first, second, report } = await work(dsh)
  assert.ok(noisy.length > 32_000)
  assert.equal(second, first)
  assert.match(report, /no core for/)
})

/** Runs inside DSH. While `trapNextCall` is set, the next call into the core runs out of memory. */
function addTrapSwitch() {
  const { Instance } = WebAssembly
  WebAssembly.Instance = new Proxy(Instance, {
    construct(_, [module, imports]) {
      const instance = new Instance(module, imports)
      if (!imports?.host?.panicked) return instance
      const { call, memory, reserve } = instance.exports
      const trapping = (...lengths) => {
        if (!globalThis.trapNextCall) return call(...lengths)
        globalThis.trapNextCall = false
        // The allocator aborts, which is a bare `unreachable` with no panic before it.
        memory.grow(2 ** 16 - memory.grow(0))
        return reserve(2 ** 30)
      }
      return { exports: { ...instance.exports, call: trapping } }
    },
  })
}

test('a trap in WebAssembly costs one untrimmed request, and no turn', async () => {
  const preload = (dsh) => {
    const index = join(dsh.pluginFolder, 'index.js')
    writeFileSync(join(dsh.pluginFolder, 'trap.js'), `(${addTrapSwitch})()`)
    writeFileSync(index, `import './trap.js'\n${readFileSync(index, 'utf8')}`)
  }
  const trapOnRequest = (ctx) => {
    const arm = (request, next) => {
      globalThis.trapNextCall = !request.purpose && request.messages.at(-1).content[0].text === 'Trap'
      return next()
    }
    globalThis.armTrap = () => ctx.on('llm/stream', arm, { global: true, prepend: true })
  }
  const dsh = await boot({ env: { DSH_DIET_CORE: 'wasm' }, plugins: [trapOnRequest], prepare: preload })
  await dsh.evaluate(() => void globalThis.armTrap())
  dsh.write('notes.txt', LINES)
  const session = await dsh.session()
  const [whole, pointer] = (await session.prompt('Go', [read('notes.txt'), read('notes.txt')])).results
  assert.notEqual(pointer, whole)
  assert.deepEqual((await session.prompt('Trap')).results, [whole, whole])
  assert.deepEqual((await session.prompt('Again')).results, [whole, pointer])
  assert.match((await session.command('/diet')).text, /the core failed: unreachable/)
  assert.equal(dsh.stderr, '')
})

test('engines.dsh is where DSH looks for it: a range that leaves this DSH out is refused', () => {
  const [home, folder] = [mkdtempSync(join(scratch, 'home-')), mkdtempSync(join(scratch, 'later-'))]
  const manifest = JSON.parse(readFileSync(join(ROOT, 'package.json'), 'utf8'))
  assert.equal(manifest.engines.dsh, '>=0.2.1-0')
  for (const path of shippedPaths()) cpSync(join(ROOT, path), join(folder, path), { recursive: true })
  writeFileSync(join(folder, 'package.json'), JSON.stringify({ ...manifest, engines: { dsh: '>=0.3.0-0' } }))
  assert.throws(() => dshPlugin(home, ['add', `file:${folder}`]), />=0\.3\.0-0/)
})
