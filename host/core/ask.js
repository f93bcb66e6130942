/**
 * Runs one operation that needs no state, on an engine of its own.
 * @param {import('./index.js').Core} core
 * @param {string} operation
 * @param {unknown} [input]
 */
export function ask(core, operation, input) {
  const engine = core.open()
  try {
    return engine.call(operation, input)
  } finally {
    engine.close()
  }
}
