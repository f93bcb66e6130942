// Makes either core's binding into an Engine, so that both behave alike.
import { codeOf, messageOf, Refusal } from '../faults.js'

/** @import { Operations } from '../protocol.js' */
/** @typedef {ReturnType<typeof engineOver>} Engine The state of one session, one overview or one replay. */

/**
 * @typedef {object} Binding What src/boundary/node.rs exports, and what wasm.js builds over src/boundary/wasm.rs.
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

/**
 * A call throws on a refusal or a panic. A panic may leave the state half changed, so it closes the engine.
 * @param {Binding | null} binding
 */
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
      if (codeOf(error) === REFUSAL) throw new Refusal(messageOf(error))
      ending = `the core failed: ${messageOf(error).replaceAll('\n', ' ')}`
      close()
      throw new Error(ending)
    }
  }

  return {
    /**
     * @template {keyof Operations} Name
     * @param {Name} operation @param {Operations[Name]['request']} input @returns {Operations[Name]['answer']}
     */
    call(operation, input) {
      const json = toJson(input)
      return JSON.parse(guarded((open) => open.call(operation, json)))
    },
    /**
     * The same, with bulk bytes in and out.
     * @template {keyof Operations} Name
     * @param {Name} operation @param {Operations[Name]['request']} input @param {Uint8Array} [bytes]
     * @returns {{ value: Operations[Name]['answer'], bytes: Uint8Array }}
     */
    exchange(operation, input, bytes) {
      const json = toJson(input)
      const reply = guarded((open) => open.exchange(operation, json, bytes))
      return { value: JSON.parse(reply.json), bytes: reply.bytes ?? Buffer.alloc(0) }
    },
    isOpen: () => binding !== null,
    close,
  }
}
