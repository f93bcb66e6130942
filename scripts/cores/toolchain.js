// The pinned tools that build every core on one Linux machine. They install themselves into the cache.
import { mkdirSync, readdirSync, writeFileSync } from 'node:fs'
import { homedir } from 'node:os'
import { join } from 'node:path'
import { CACHE, cached, capture, pathWith, pipInstall } from '../lib/run.js'
import { WASM_TARGET } from './prebuilds.js'

const RUST = '1.94.0'
const ZIG = '0.17.1'
const ZIGBUILD = '0.24.1'

/** Shared between checkouts, so that only the first of them compiles the dependencies. */
export const SHARED_TARGET = join(CACHE, 'target')

function rustFolder() {
  return cached(`rust-${RUST}-cross`, (draft) => {
    console.error(`Installing Rust ${RUST} from conda-forge, with micromamba. This happens once.`)
    const names = ['rust', 'rust-src', `rust-std-${WASM_TARGET}`]
    const packages = names.map((name) => `${name}=${RUST}`)
    const prefix = ['--prefix', join(draft, 'rust'), '--relocate-prefix', join(CACHE, `rust-${RUST}-cross`, 'rust')]
    capture('micromamba', ['create', '--yes', ...prefix, '--channel', 'conda-forge', ...packages])
  })
}

function zigFolder() {
  return cached(`zig-${ZIG}-${ZIGBUILD}`, (draft) => {
    console.error(`Installing Zig ${ZIG} as the linker. This happens once.`)
    pipInstall(draft, [`ziglang==${ZIG}`, `cargo-zigbuild==${ZIGBUILD}`])
  })
}

/** napi insists on a libnode to link on Windows. An empty one does, since Node's functions are found at run time. */
function emptyLibnode() {
  return cached('libnode', (draft) => {
    writeFileSync(join(draft, 'libnode.dll'), '')
    for (const name of ['libnode.a', 'libnode.dll.a']) writeFileSync(join(draft, name), '!<arch>\n')
  })
}

export const rustPrefix = () => join(rustFolder(), 'rust')

export const pinnedRust = () => ({ PATH: pathWith(join(rustPrefix(), 'bin')) })

export function crossLinker() {
  return {
    PATH: pathWith(join(zigFolder(), 'bin'), join(rustPrefix(), 'bin')),
    LIBNODE_PATH: emptyLibnode(),
    SOURCE_DATE_EPOCH: '1',
  }
}

/** Flags that keep this machine's folders out of the panic messages in a core. */
export function hiddenPaths() {
  capture('cargo', ['fetch', '--locked'], { env: { ...process.env, ...pinnedRust() } })
  const registries = join(process.env.CARGO_HOME ?? join(homedir(), '.cargo'), 'registry', 'src')
  mkdirSync(registries, { recursive: true })
  return [
    ...readdirSync(registries).map((name) => `${join(registries, name)}=/crates`),
    `${join(rustPrefix(), 'lib/rustlib/src/rust')}=/rust`,
    `${SHARED_TARGET}=/target`,
  ].map((mapping) => `--remap-path-prefix=${mapping}`)
}
