// The files in prebuilds/: how they are stamped with their source, written and checked.
import { createHash } from 'node:crypto'
import { mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { PREBUILDS, readVerified } from '../../host/core/index.js'
import { ROOT } from '../lib/run.js'

/** The native cores that are committed, with their Rust targets. */
export const NATIVE_TARGETS = {
  'linux-x64.node': 'x86_64-unknown-linux-gnu',
  'linux-arm64.node': 'aarch64-unknown-linux-gnu',
  'win32-x64.node': 'x86_64-pc-windows-gnullvm',
}
export const WASM_TARGET = 'wasm32-unknown-unknown'

const TEST_FILE = /(^|\/)tests(\/|\.rs$)/
const INLINE_TESTS = '\n#[cfg(test)]\nmod tests {'

/** @param {string} name */
const read = (name) => readFileSync(join(ROOT, name), 'utf8')

/** Of all that is compiled into a core. Tests are not, and of the locale only the sentences that it says. */
export function sourceHash() {
  const sources = readdirSync(join(ROOT, 'src'), { recursive: true, encoding: 'utf8' })
    .map((name) => `src/${name.replaceAll('\\', '/')}`)
    .filter((name) => name.endsWith('.rs') && !TEST_FILE.test(name))
  const hash = createHash('sha256').update(JSON.stringify(JSON.parse(read('locale/en.json')).said))
  for (const name of ['Cargo.toml', 'Cargo.lock', 'build.rs', ...sources.sort()]) {
    hash.update(`${name}\0`).update(read(name).split(INLINE_TESTS)[0])
  }
  return hash.digest('hex')
}

/**
 * A `local` core may need this machine's libraries, or be slow, so only a `portable` one may be committed.
 * @param {'local' | 'portable'} kind
 */
export const stamp = (kind) => `dsh-diet source ${sourceHash()} ${kind}`

/** @param {string} name @returns {'local' | 'portable' | 'missing or damaged' | 'out of date'} */
export function stateOf(name, folder = PREBUILDS) {
  try {
    const bytes = readVerified(join(folder, name))
    if (bytes.includes(stamp('portable'))) return 'portable'
    return bytes.includes(stamp('local')) ? 'local' : 'out of date'
  } catch {
    return 'missing or damaged'
  }
}

/** @param {string} name @param {Uint8Array} bytes */
export function writeCore(name, bytes, folder = PREBUILDS) {
  const checksum = `${createHash('sha256').update(bytes).digest('hex')}  ${name}\n`
  mkdirSync(folder, { recursive: true })
  for (const [file, content] of Object.entries({ [name]: bytes, [`${name}.sha256`]: checksum })) {
    // Writing in place would change the file under a running DSH, since pnpm installs by hard link.
    rmSync(join(folder, file), { force: true })
    writeFileSync(join(folder, file), content)
  }
}
