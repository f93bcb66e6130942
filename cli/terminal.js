// Writing to a terminal. Titles and paths come from logs, and must not be able to move the cursor or reorder a line.

const NOT_TEXT = /[\p{Cc}\p{Bidi_Control}\p{Zl}\p{Zp}]/gu
const BAR_CELLS = 30

/** @param {string} character */
const escaped = (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`

/** @param {string} text */
export const asText = (text) => text.replace(/[\t\r\n]+/g, ' ').replace(NOT_TEXT, escaped)

/** Keeps its line breaks and tabs. @param {string} text */
export const asLines = (text) =>
  text.replace(/\r\n/g, '\n').replace(NOT_TEXT, (it) => ('\n\t'.includes(it) ? it : escaped(it)))

/** @param {object} value */
export const asJson = (value) => JSON.stringify(value).replace(NOT_TEXT, escaped)

/**
 * Figures come first and are set to the right. The name comes last, where its width cannot disturb them.
 * @param {string[][]} rows
 */
export function table(rows) {
  const widths = rows[0].map((_, column) => rows.reduce((most, row) => Math.max(most, row[column].length), 0))
  const line = (/** @type {string[]} */ row) =>
    row.map((cell, column) => (column === row.length - 1 ? asText(cell) : cell.padStart(widths[column])))
  return rows.map((row) => `  ${line(row).join('   ')}`).join('\n')
}

/** Drawn on stderr, and only where that is a terminal. @param {number} total */
export function progressBar(total, stream = process.stderr) {
  const draw = (/** @type {string} */ text) => void (stream.isTTY && stream.write(`\r\x1b[K${text}`))
  function show(done = 0) {
    const cells = '#'.repeat(Math.round((BAR_CELLS * done) / total)).padEnd(BAR_CELLS, '.')
    draw(`Replaying [${cells}] ${done} of ${total}`)
  }
  if (total > 0) show()
  return { show, clear: () => draw('') }
}
