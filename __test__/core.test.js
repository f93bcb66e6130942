// The loader and both cores, with no DSH. `npm run test:platforms` runs this file on arm64 and Windows too.
import assert from 'node:assert/strict'
import { spawnSync } from 'node:child_process'
import { copyFileSync, mkdtempSync, readFileSync, rmSync, truncateSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { describe, test } from 'node:test'
import { setImmediate } from 'node:timers/promises'
import { setFlagsFromString } from 'node:v8'
import { runInNewContext } from 'node:vm'
import { CORE_FILES, loadCore, PREBUILDS } from '../host/core/index.js'
import { writeCore } from '../scripts/cores/prebuilds.js'
import { JOBS } from './support/workload.js'

const cores = { native: loadCore({ choice: 'native' }), wasm: loadCore({ choice: 'wasm' }) }

for (const [kind, core] of Object.entries(cores)) {
  describe(`the ${kind} core`, () => {
    const echo = (engine, text) => engine.call('resolveSettings', { archiveDir: text }).settings.archiveDir

    test('is the one that was asked for', () => {
      assert.equal(core.kind, kind)
      assert.deepEqual(core.warnings, [])
    })

    test('keeps text as it is, except for half of a surrogate pair', () => {
      const engine = core.open()
      const text = '/\ufeff中文 🧪 \\ud83e "x'
      assert.equal(echo(engine, text), text)
      assert.equal(echo(engine, '/a\ud83e\\\udddd'), '/a\ufffd\\\ufffd')
    })

    test('takes bytes that are empty, or part of a larger buffer', () => {
      const engine = core.open()
      const call = { tool: 'bash', nested: false, isPreviewed: false, archiveDir: '/archive', logged: '', chars: 0 }
      const feed = (bytes, last) => engine.exchange('feedOutput', { id: 'a', last }, bytes)
      engine.call('beginOutput', { id: 'a', callId: '', call })
      assert.equal(feed(Buffer.from('more than no characters'), true).value.needsArchive, true)
      assert.equal(feed(new Uint8Array(), false).bytes.length, 0)
      const { bytes } = feed(Buffer.from('<<middle\n>>').subarray(2, -2), true)
      // A later call makes a WebAssembly core's memory grow, which must not reach bytes that it has handed out.
      engine.exchange('describeSettings', null, new Uint8Array(32 << 20))
      assert.equal(bytes.toString(), 'middle\n')
    })

    test('goes on after a refusal', () => {
      const engine = core.open()
      assert.throws(() => engine.call('没有'), { message: 'the core has no operation "没有"' })
      assert.equal(echo(engine, '/still'), '/still')
    })

    test('turns a panic into an error that ends one engine and no other', () => {
      const [hurt, other] = [core.open(), core.open()]
      const panic = /^Error: the core failed: panicked at src.boundary.operations.mod\.rs:\d+:\d+: asked to panic/
      assert.throws(() => hurt.call('panic'), panic)
      assert.throws(() => echo(hurt, '/gone'), panic)
      hurt.close()
      assert.equal(echo(other, '/well'), '/well')
    })

    test('prints nothing when it panics', () => {
      const script = `import { loadCore } from ${JSON.stringify(new URL('../host/core/index.js', import.meta.url))}
        try { loadCore({ choice: '${kind}' }).open().call('panic') } catch { console.log('caught') }`
      const node = [...(process.env.EMULATOR?.split(' ') ?? []), process.execPath]
      const child = spawnSync(node[0], [...node.slice(1), '--input-type=module', '-e', script], { encoding: 'utf8' })
      assert.deepEqual([child.stdout, child.stderr, child.status], ['caught\n', '', 0])
    })

    test('refuses calls once closed', () => {
      const engine = core.open()
      engine.close()
      engine.close()
      assert.throws(() => echo(engine, '/late'), /closed/)
    })
  })
}

test("closing a WebAssembly engine gives its memory back, even while the engine's object is held", async () => {
  setFlagsFromString('--expose-gc')
  const collect = runInNewContext('gc')
  const megabytes = async () => {
    for (let pass = 0; pass < 3; pass++) await setImmediate(collect())
    return process.memoryUsage().external / 2 ** 20
  }
  const engine = cores.wasm.open()
  engine.exchange('describeSettings', null, new Uint8Array(64 << 20))
  const open = await megabytes()
  engine.close()
  assert.ok(open - (await megabytes()) > 60)
  assert.throws(() => engine.call('describeSettings'))
})

describe('both cores give the same bytes', () => {
  for (const [name, job] of JOBS) {
    test(`for ${name}`, async () => {
      const native = await job(cores.native)
      assert.ok(native.trimmed)
      assert.deepEqual(await job(cores.wasm), native)
    })
  }
})

describe('the loader', () => {
  function folderWith(t, ...kinds) {
    const folder = mkdtempSync(join(tmpdir(), 'cores 核心-'))
    t.after(() => rmSync(folder, { recursive: true }))
    for (const name of kinds.flatMap((kind) => [CORE_FILES[kind], `${CORE_FILES[kind]}.sha256`])) {
      copyFileSync(join(PREBUILDS, name), join(folder, name))
    }
    return folder
  }

  test('prefers the native core', () => {
    assert.equal(loadCore({ choice: '' }).kind, 'native')
  })

  test('reads DSH_DIET_CORE in any letter case, and names a value that it ignores', () => {
    assert.equal(loadCore({ choice: 'WASM ' }).kind, 'wasm')
    assert.deepEqual(loadCore({ choice: 'rust' }).warnings, [
      'DSH_DIET_CORE is ignored: it must be "native" or "wasm", not "rust"',
    ])
  })

  test('takes WebAssembly without a warning on a platform that has no native core', (t) => {
    const { kind, warnings } = loadCore({ choice: '', folder: folderWith(t, 'wasm') })
    assert.deepEqual([kind, warnings], ['wasm', []])
  })

  test('never loads a truncated native core', (t) => {
    const folder = folderWith(t, 'native', 'wasm')
    truncateSync(join(folder, CORE_FILES.native), 100_000)
    const { kind, warnings } = loadCore({ choice: '', folder })
    assert.equal(kind, 'wasm')
    assert.match(warnings.join(), /cannot use .*\.node: it does not match its checksum/)
    assert.throws(() => loadCore({ choice: 'native', folder }), /checksum/)
  })

  test('passes over a native core that the system refuses', (t) => {
    const folder = folderWith(t, 'wasm')
    writeCore(CORE_FILES.native, Buffer.alloc(4096, 'for another system'), folder)
    const { kind, warnings } = loadCore({ choice: '', folder })
    assert.deepEqual([kind, warnings.length], ['wasm', 1])
  })

  test('refuses a core that loads and gives wrong answers', (t) => {
    const folder = folderWith(t)
    const code = readFileSync(join(PREBUILDS, CORE_FILES.wasm), 'latin1')
    writeCore(
      CORE_FILES.wasm,
      Buffer.from(code.replaceAll('significantPattern', 'significantPatterx'), 'latin1'),
      folder,
    )
    assert.throws(() => loadCore({ choice: '', folder }), /cannot use core\.wasm: .*(significantPatter|self-test)/)
  })

  test('names the platform when there is no core at all', (t) => {
    const platform = new RegExp(`no core for ${process.platform}-${process.arch}`)
    assert.throws(() => loadCore({ choice: '', folder: folderWith(t) }), platform)
  })
})
