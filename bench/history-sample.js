// A seeded conversation of about 1,800 bytes a message: thinking, reads that often repeat, commands and edits.
import { toMessages } from './corpus.js'

const SYLLABLES = 'ba ce di fo gu ka le mi no pu ra se ti vo xu ze'.split(' ')
const STEPS_PER_TURN = 20

/** @param {number} length In messages. */
export function conversation(length) {
  let seed = 1
  const below = (/** @type {number} */ limit) => {
    seed = (seed * 48271) % 2147483647
    return seed % limit
  }
  const many = (/** @type {number} */ count, /** @type {(at: number) => string} */ make) =>
    Array.from({ length: count }, (_, at) => make(at))
  const word = () => many(2 + below(3), () => SYLLABLES[below(16)]).join('')
  const sentence = () => `${many(6 + below(10), word).join(' ')}.`
  const codeLine = () => `    let ${word()}_${word()} = ${word()}.${word()}(${below(99)});`
  /** @type {{ path: string, lines: string[] }[]} */
  const files = []

  function call() {
    if (files.length === 0 || below(8) === 0)
      files.push({ path: `/repo/src/${word()}/${word()}.rs`, lines: many(50 + below(84), codeLine) })
    const { path, lines } = files[files.length - 1 - below(Math.min(files.length, 6))]
    const kind = below(10)
    if (kind < 4) {
      const numbered = lines.map((line, at) => `${at + 1}: ${line}\n`).join('')
      return {
        name: 'read',
        args: { file_path: path },
        result: `<path>${path}</path>\n<type>file</type>\n<content>\n${numbered}</content>`,
      }
    }
    if (kind < 9) {
      const result = many(14 + below(104), () => `test ${word()}::${word()} ... ok (${below(900)} ms)`).join('\n')
      return { name: 'bash', args: { command: `cargo test ${word()}` }, result }
    }
    const [old_string] = lines.splice(5, 1, codeLine())
    return {
      name: 'edit',
      args: { file_path: path, old_string, new_string: lines[5] },
      result: `The file ${path} has been updated.`,
    }
  }

  const rows = Array.from({ length }, (_, at) =>
    at % STEPS_PER_TURN === 0
      ? { user: sentence() }
      : { think: many(3 + below(18), sentence).join('\n'), calls: [call()] },
  )
  const messages = toMessages(rows.slice(0, Math.ceil(length * 0.52))).slice(0, length)
  // As DSH has them: read from its log, and frozen.
  return /** @type {typeof messages} */ (JSON.parse(JSON.stringify(messages), (_, value) => Object.freeze(value)))
}
