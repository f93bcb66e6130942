// The host's side of src/boundary/wasm.rs.
import { REFUSAL } from './engine.js'

/** @typedef {import('./engine.js').Binding} Binding */

/** Node's types leave it out. @type {any} */
const { Module, Instance } = Reflect.get(globalThis, 'WebAssembly') ?? {}

/**
 * Compiles the core once. Each binding is an instance of its own, whose memory goes when nothing refers to it.
 * @param {Uint8Array} code @returns {() => Binding}
 */
export function wasmBinding(code) {
  const module = new Module(code)
  return () => instantiate(module)
}

/** @param {unknown} module @returns {Binding} */
function instantiate(module) {
  /** @type {ReturnType<Binding['exchange']> | Error | null} */
  let answer = null

  /** Numbers from the core arrive signed, and growing its memory replaces the buffer. */
  const view = (/** @type {number} */ address, /** @type {number} */ length) =>
    Buffer.from(core.memory.buffer, address >>> 0, length >>> 0)

  /** @type {Record<string, (...numbers: number[]) => void>} */
  const host = {
    replied(json, jsonLength, bytes, bytesLength) {
      const copy = bytesLength === 0 ? undefined : Buffer.from(new Uint8Array(view(bytes, bytesLength)).buffer)
      answer = { json: view(json, jsonLength).toString(), bytes: copy }
    },
    refused(text, length) {
      answer = Object.assign(new Error(view(text, length).toString()), { code: REFUSAL })
    },
    panicked(text, length) {
      throw new Error(view(text, length).toString())
    },
  }
  const core = new Instance(module, { host }).exports
  core.start()

  /** @type {Binding['exchange']} */
  function exchange(operation, json, bytes) {
    const operationLength = Buffer.byteLength(operation)
    const jsonLength = Buffer.byteLength(json)
    const length = operationLength + jsonLength + (bytes?.length ?? 0)
    const input = view(core.reserve(length), length)
    input.write(operation)
    input.write(json, operationLength)
    if (bytes) input.set(bytes, operationLength + jsonLength)
    core.call(operationLength, jsonLength)
    const reply = answer
    answer = null
    if (!reply || reply instanceof Error) throw reply
    return reply
  }

  return { exchange, call: (operation, json) => exchange(operation, json).json, close() {} }
}
