// context-diet's three tiers in plain JavaScript, on its defaults: what the scan is timed against.
import { readFile, writeFile } from 'node:fs/promises'

const [MAX_INLINE, HEAD, TAIL, SIGNIFICANT] = [32_000, 8000, 4000, 8000]
const [MIN_RUN_LINES, MIN_RUN_CHARS] = [8, 1000]
// biome-ignore lint/suspicious/noControlCharactersInRegex: they are what is being removed
const ESCAPES = /\x1b\[[0-?]*[ -/]*[@-~]|\x1b\][^\x07\x1b\n]*(?:\x07|\x1b\\)/g
const ERASED = /[^\b][\b]/g
const DIAGNOSTIC = /error|fail|exception|assert|panic|^\s+at |^@@ |^diff |^[+-]{3} |\.\w+:\d+/i

/** @param {string} text */
function normalize(text) {
  const lines = []
  let blanks = 0
  for (const raw of text.replace(ESCAPES, '').split('\n')) {
    let line = raw.trimEnd()
    if (line.includes('\r')) line = line.slice(line.lastIndexOf('\r') + 1)
    if (line.includes('\b')) line = line.replace(ERASED, '')
    blanks = line ? 0 : blanks + 1
    if (blanks <= 1) lines.push(line)
  }
  return lines
}

/** @param {string[]} lines */
function fold(lines) {
  const folded = []
  for (let at = 0, end = 0; at < lines.length; at = end) {
    while (lines[end] === lines[at]) end++
    const count = end - at
    const isLong = count >= MIN_RUN_LINES && count * (lines[at].length + 1) >= MIN_RUN_CHARS
    if (isLong) folded.push(`${lines[at]} [x${count} identical lines omitted]`)
    else for (let copy = 0; copy < count; copy++) folded.push(lines[at])
  }
  return folded
}

/**
 * @param {string} source
 * @param {string} spill Where the whole text goes.
 */
export async function trimInJs(source, spill) {
  const lines = fold(normalize(await readFile(source, 'utf8')))
  const text = lines.join('\n')
  if (text.length <= MAX_INLINE) return text
  await writeFile(spill, text)
  const kept = []
  let [offset, room] = [0, SIGNIFICANT]
  for (const line of lines) {
    offset += line.length + 1
    if (offset > HEAD && offset < text.length - TAIL && line.length < room && DIAGNOSTIC.test(line)) {
      kept.push(line)
      room -= line.length + 1
    }
  }
  return [text.slice(0, HEAD), '[...]', ...kept, '[...]', text.slice(-TAIL), `(Full result: ${spill})`].join('\n')
}
