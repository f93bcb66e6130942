// Loads the Rust core.
import { createRequire } from 'node:module'

/**
 * @typedef {object} Engine The state of one conversation or one scan.
 * @property {(operation: string, input?: unknown) => any} call Throws an Error on a refusal or a panic.
 * @property {(operation: string, input: unknown, bytes?: Uint8Array) => { value: any, bytes: Uint8Array }} exchange
 *   The same, with bulk bytes in and out.
 * @property {() => void} close Frees the state.
 *
 * @typedef {object} Core
 * @property {'native' | 'wasm'} kind
 * @property {string[]} warnings Why a better core was passed over.
 * @property {() => Engine} open
 */

/** JSON.stringify writes an escape like this only for half of a surrogate pair, which the core's parser refuses. */
const LONE_SURROGATE = /\\\\|\\ud[89a-f][0-9a-f]{2}/g

/** @param {unknown} input */
function toJson(input) {
  const json = JSON.stringify(input ?? null)
  return json.includes('\\ud') ? json.replace(LONE_SURROGATE, (found) => (found.length === 2 ? found : '\ufffd')) : json
}

/** @returns {Core} Throws when no core can be loaded. */
export function loadCore() {
  const native = createRequire(import.meta.url)(`../prebuilds/${process.platform}-${process.arch}.node`)
  return {
    kind: 'native',
    warnings: [],
    open() {
      const engine = new native.Engine()
      /** @type {Engine['exchange']} */
      const exchange = (operation, input, bytes) => {
        const reply = engine.call(operation, toJson(input), bytes)
        return { value: JSON.parse(reply.json), bytes: reply.bytes ?? new Uint8Array() }
      }
      return { exchange, call: (operation, input) => exchange(operation, input).value, close: () => engine.close() }
    },
  }
}
