// Compiles cores into prebuilds/.
import { existsSync, readFileSync } from 'node:fs'
import { CORE_FILES } from '../../host/core.js'
import { capture } from '../lib/run.js'
import { NATIVE_TARGETS, stamp, stateOf, WASM_TARGET, writeCore } from './prebuilds.js'
import { crossLinker, hiddenPaths, pinnedRust } from './toolchain.js'

const OLDEST_GLIBC = '2.17'
const WASM_ARGS = ['build', '--no-default-features', '--target', WASM_TARGET]
const WASM_FLAG = '-Ctarget-feature=+simd128'

/** @param {string} name @param {string[]} args @param {NodeJS.ProcessEnv} env */
function compile(name, args, env) {
  const messages = capture('cargo', [...args, '--lib', '--message-format=json-render-diagnostics'], {
    env: { ...process.env, ...env },
    stdio: ['ignore', 'pipe', 'inherit'],
  })
  /** @type {string[]} */
  const files = messages
    .trim()
    .split('\n')
    .flatMap((line) => JSON.parse(line).filenames ?? [])
  const library = files.findLast((file) => /dsh_diet\.(so|dylib|dll|wasm)$/.test(file))
  if (!library) throw new Error(`cargo made no library for ${name}`)
  writeCore(name, readFileSync(library))
  console.error(`Wrote prebuilds/${name}`)
}

/** With the machine's own Rust. @param {'native' | 'wasm'} kind @param {'release' | 'quick'} profile */
export function buildLocal(kind, profile) {
  const env = { DSH_DIET_STAMP: stamp('local') }
  if (kind === 'native') return compile(CORE_FILES.native, ['build', '--profile', profile], env)
  const hasTarget = existsSync(capture('rustc', ['--print', 'target-libdir', '--target', WASM_TARGET]).trim())
  if (!hasTarget) console.error(`Using the pinned Rust, since yours lacks a target: rustup target add ${WASM_TARGET}`)
  const rust = hasTarget ? {} : pinnedRust()
  compile(CORE_FILES.wasm, [...WASM_ARGS, '--profile', profile], { ...env, ...rust, RUSTFLAGS: WASM_FLAG })
}

/** Every core that is committed, with the pinned tools. */
export function buildPortable() {
  const release = ['--release', '--locked']
  const flags = hiddenPaths()
  const env = { ...pinnedRust(), DSH_DIET_STAMP: stamp('portable'), CARGO_ENCODED_RUSTFLAGS: flags.join('\x1f') }
  for (const [name, target] of Object.entries(NATIVE_TARGETS)) {
    const args = ['zigbuild', ...release, '--target']
    const linked = { ...env, ...crossLinker() }
    // conda-forge has no standard library for this Windows target, so it is compiled too.
    if (target.includes('linux')) compile(name, [...args, `${target}.${OLDEST_GLIBC}`], linked)
    else compile(name, [...args, target, '-Zbuild-std=std,panic_unwind'], { ...linked, RUSTC_BOOTSTRAP: '1' })
  }
  const wasmFlags = [...flags, WASM_FLAG].join('\x1f')
  compile(CORE_FILES.wasm, [...WASM_ARGS, ...release], { ...env, CARGO_ENCODED_RUSTFLAGS: wasmFlags })
}

/** Rebuilds this machine's core unless it matches the source. @param {'native' | 'wasm'} kind */
export function refresh(kind) {
  const state = stateOf(CORE_FILES[kind])
  if (state === 'portable' || state === 'local') return
  console.error(`Building prebuilds/${CORE_FILES[kind]}, which is ${state}.`)
  buildLocal(kind, 'quick')
}
