// Loads the Rust core: the native one where this platform has one that works, and WebAssembly otherwise.
import { createHash } from 'node:crypto'
import { existsSync, readFileSync } from 'node:fs'
import { createRequire } from 'node:module'
import { join } from 'node:path'
import { fileURLToPath } from 'node:url'
import { engineOver } from './engine.js'
import { wasmBinding } from './wasm.js'

/** @import { Engine } from './engine.js' */
/**
 * @typedef {object} Core
 * @property {'native' | 'wasm'} kind
 * @property {string[]} warnings Why a better core was passed over.
 * @property {import('../protocol.js').Constants} constants
 * @property {() => Engine} open
 * @property {Engine['call']} ask Runs an operation that needs no state.
 */

export const PREBUILDS = fileURLToPath(new URL('../../prebuilds', import.meta.url))
export const CORE_FILES = { native: `${process.platform}-${process.arch}.node`, wasm: 'core.wasm' }

/**
 * Loading a truncated native file kills the process, and no `catch` can stop that.
 * @param {string} file
 */
export function readVerified(file) {
  const bytes = readFileSync(file)
  if (!readFileSync(`${file}.sha256`, 'utf8').startsWith(createHash('sha256').update(bytes).digest('hex'))) {
    throw new Error('it does not match its checksum, so install the plugin again')
  }
  return bytes
}

/** @param {Core['kind']} kind @param {string} file @returns {Pick<Core, 'open' | 'ask' | 'constants'>} */
function load(kind, file) {
  const bytes = readVerified(file)
  const addon = kind === 'native' && createRequire(import.meta.url)(file)
  const bind = addon ? () => new addon.Engine() : wasmBinding(bytes)
  const open = () => engineOver(bind())
  /** @type {Core['ask']} */
  function ask(operation, input) {
    const engine = open()
    try {
      return engine.call(operation, input)
    } finally {
      engine.close()
    }
  }
  const significantPattern = '错误|🧪+'
  if (ask('resolveSettings', { significantPattern }).settings.significantPattern !== significantPattern) {
    throw new Error('it failed its self-test')
  }
  return { open, ask, constants: ask('constants', null) }
}

/**
 * @param {{ choice?: string, folder?: string }} [options]
 * @returns {Core} Throws when no core can be loaded.
 */
export function loadCore({ choice = process.env.DSH_DIET_CORE ?? '', folder = PREBUILDS } = {}) {
  /** @type {string[]} */
  const warnings = []
  /** @type {Core['kind'][]} */
  let kinds = existsSync(join(folder, CORE_FILES.native)) ? ['native', 'wasm'] : ['wasm']
  const forced = choice.trim().toLowerCase()
  if (forced === 'native' || forced === 'wasm') kinds = [forced]
  else if (forced) warnings.push(`DSH_DIET_CORE is ignored: it must be "native" or "wasm", not "${choice}"`)

  for (const kind of kinds) {
    try {
      return { kind, warnings, ...load(kind, join(folder, CORE_FILES[kind])) }
    } catch (error) {
      warnings.push(`cannot use ${CORE_FILES[kind]}: ${error instanceof Error ? error.message : error}`)
    }
  }
  throw new Error(`no core for ${process.platform}-${process.arch}: ${warnings.join('; ')}`)
}
