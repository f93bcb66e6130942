// Searches the archive's files for `/diet find`.
import { createReadStream } from 'node:fs'
import { join } from 'node:path'
import { orIfAbsent } from '../files.js'

/** On each side of a match, so that an excerpt is about one line long. */
const CONTEXT_CHARS = 60
/** The core wraps a long line into rows of at least this size. */
const WRAPPED_ROW_BYTES = 800

/**
 * The first match in each file: this session's files first, and newer before older.
 * @param {import('./index.js').Archive} archive
 * @param {string} text
 * @param {{ session: string, limit: number, signal?: AbortSignal }} options
 */
export async function search(archive, text, { session, limit, signal }) {
  const hits = []
  for (const claim of (await archive.run({ kind: 'search', session })).toSearch) {
    signal?.throwIfAborted()
    const path = join(archive.dir, claim.file)
    const match = await firstMatch(path, text)
    if (match && hits.push({ ...claim, ...match, path }) === limit) break
  }
  return hits
}

/**
 * Also finds text that crosses a wrap. `line` is where the match starts, and `offset` is that line's first byte.
 * @param {string} path
 * @param {string} text Matched as it is, in any letter case.
 */
export async function firstMatch(path, text) {
  const pattern = new RegExp(text.replace(/[\\^$.*+?()[\]{}|]/g, '\\$&'), 'iu')
  /**
   * The latest pieces of the line as it was before wrapping.
   * @type {{ line: number, offset: number, text: string }[]}
   */
  let pieces = []
  let [line, offset, position] = [1, 0, 0]
  try {
    for await (const chunk of createReadStream(path, 'utf8')) {
      for (const piece of chunk.split(/(?<=\n)/)) {
        const carried = pieces.map((earlier) => earlier.text).join('')
        pieces.push({ line, offset, text: piece.replace(/\n$/, '') })
        const joined = carried + pieces.at(-1)?.text
        const found = pattern.exec(joined)
        if (found) {
          for (let at = found.index; at >= pieces[0].text.length; ) at -= pieces.splice(0, 1)[0].text.length
          const [start] = pieces
          const around = joined.slice(
            Math.max(0, found.index - CONTEXT_CHARS),
            found.index + text.length + CONTEXT_CHARS,
          )
          return { line: start.line, offset: start.offset, excerpt: around.replace(/\p{Surrogate}/gu, '').trim() }
        }
        if (joined.length - pieces[0].text.length > text.length) pieces.shift()
        position += Buffer.byteLength(piece)
        if (!piece.endsWith('\n')) continue
        if (position - offset < WRAPPED_ROW_BYTES) pieces = []
        line++
        offset = position
      }
    }
  } catch (error) {
    return orIfAbsent(undefined)(error)
  }
}
