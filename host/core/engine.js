// Makes either core's binding into an Engine, so that both behave alike.

/**
 * @typedef {object} Binding What src/node.rs exports, and what wasm.js builds over src/wasm.rs.
 * @property {(operation: string, json: string) => string} call
 * @property {(operation: string, json: string, bytes?: Uint8Array) => { json: string, bytes?: Uint8Array }} exchange
 * @property {() => void} close
 */

/** The `code` of an error after which the engine is still sound. */
export const REFUSAL = 'InvalidArg'

/** JSON.stringify writes an escape like this only for half of a surrogate pair, which the core's parser refuses. */
const LONE_SURROGATE = /\\\\|\\ud[89a-f][0-9a-f]{2}/g

/** @param {unknown} input */
function toJson(input) {
  const json = JSON.stringify(input ?? null)
  if (!json.includes('\\ud')) return json
  return json.replace(LONE_SURROGATE, (found) => (found.length === 2 ? found : '\ufffd'))
}

/** @param {Binding | null} binding @returns {import('./index.js').Engine} */
export function engineOver(binding) {
  let ending = 'this engine of the core is closed'

  function close() {
    binding?.close()
    binding = null
  }

  /** @template T @param {(binding: Binding) => T} action */
  function guarded(action) {
    if (!binding) throw new Error(ending)
    try {
      return action(binding)
    } catch (error) {
      const { code, message } = /** @type {NodeJS.ErrnoException} */ (error)
      if (code === REFUSAL) throw error
      ending = `the core failed: ${message.replaceAll('\n', ' ')}`
      close()
      throw new Error(ending)
    }
  }

  return {
    call(operation, input) {
      const json = toJson(input)
      return JSON.parse(guarded((open) => open.call(operation, json)))
    },
    exchange(operation, input, bytes) {
      const json = toJson(input)
      const reply = guarded((open) => open.exchange(operation, json, bytes))
      return { value: JSON.parse(reply.json), bytes: reply.bytes ?? Buffer.alloc(0) }
    },
    close,
  }
}
