// Compiles cores into prebuilds/.
import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { existsSync, readFileSync } from 'node:fs'
import { join, relative } from 'node:path'
import { text } from 'node:stream/consumers'
import { CORE_FILES, PREBUILDS } from '../../host/core/index.js'
import { capture, ROOT } from '../lib/run.js'
import { NATIVE_TARGETS, stamp, WASM_TARGET, writeCore } from './prebuilds.js'
import { crossLinker, hiddenPaths, pinnedRust, SHARED_TARGET } from './toolchain.js'

const OLDEST_GLIBC = '2.17'
const ZIGBUILD = 'cargo-zigbuild'
const WASM_ARGS = ['--no-default-features', '--target', WASM_TARGET]
const WASM_FLAG = '-Ctarget-feature=+simd128'
/** A build for size leaves this pass out, and a long log then takes over half as long again. */
const VECTORIZE = '-Cpasses=loop-vectorize'
/**
 * The standard library is compiled too, without backtraces and with its smaller algorithms. That takes a tenth off a
 * core, and conda-forge has none for the Windows target anyway. The flags are unstable, but the compiler is pinned.
 */
const SMALL_STD = ['-Zbuild-std=std,panic_unwind', '-Zbuild-std-features=panic-unwind,optimize_for_size']

/** @param {string} name @param {string[]} args @param {NodeJS.ProcessEnv} env */
async function compile(name, args, env, { program = 'cargo', folder = PREBUILDS } = {}) {
  // Cargo skips link-time optimization for a crate that is built as an rlib too.
  const line = ['rustc', '--lib', '--crate-type=cdylib', '--message-format=json-render-diagnostics', ...args]
  const cargo = spawn(program, [...line, '--', VECTORIZE], {
    cwd: ROOT,
    env: { ...process.env, ...env },
    stdio: ['ignore', 'pipe', 'inherit'],
  })
  const [messages, [status]] = await Promise.all([text(cargo.stdout), once(cargo, 'exit')])
  if (status !== 0) throw new Error(`${program} could not build ${name}`)
  const library = messages
    .trim()
    .split('\n')
    .flatMap((message) => JSON.parse(message).filenames ?? [])
    .findLast((file) => /dsh_diet\.(so|dylib|dll|wasm)$/.test(file))
  writeCore(name, readFileSync(library), folder)
  console.error(`Wrote ${relative(ROOT, join(folder, name))}`)
}

/** With the machine's own Rust. @param {'native' | 'wasm'} kind @param {'release' | 'quick'} profile */
export function buildLocal(kind, profile, folder = PREBUILDS) {
  const env = { DSH_DIET_STAMP: stamp('local') }
  if (kind === 'native') return compile(CORE_FILES.native, ['--profile', profile], env, { folder })
  const hasTarget = existsSync(capture('rustc', ['--print', 'target-libdir', '--target', WASM_TARGET]).trim())
  if (!hasTarget) console.error(`Using the pinned Rust, since yours lacks a target: rustup target add ${WASM_TARGET}`)
  const rust = hasTarget ? {} : { ...pinnedRust(), CARGO_TARGET_DIR: SHARED_TARGET }
  return compile(
    CORE_FILES.wasm,
    [...WASM_ARGS, '--profile', profile],
    { ...env, ...rust, RUSTFLAGS: WASM_FLAG },
    { folder },
  )
}

/** Every core that is committed, with the pinned tools. Each has a folder of its own, so that all can build at once. */
export async function buildPortable() {
  const release = ['--release', '--locked']
  const [flags, linker] = [hiddenPaths(), crossLinker()]
  const envFor = (/** @type {string} */ target, /** @type {string[]} */ ...more) => ({
    ...pinnedRust(),
    CARGO_TARGET_DIR: join(SHARED_TARGET, `portable-${target}`),
    CARGO_ENCODED_RUSTFLAGS: [...flags, ...more].join('\x1f'),
    DSH_DIET_STAMP: stamp('portable'),
  })
  const natives = Object.entries(NATIVE_TARGETS).map(([name, target]) => {
    const env = { ...envFor(target), ...linker, RUSTC_BOOTSTRAP: '1' }
    const withLibc = target.includes('linux') ? `${target}.${OLDEST_GLIBC}` : target
    return compile(name, [...release, '--target', withLibc, ...SMALL_STD], env, { program: ZIGBUILD })
  })
  await Promise.all([...natives, compile(CORE_FILES.wasm, [...WASM_ARGS, ...release], envFor(WASM_TARGET, WASM_FLAG))])
}
