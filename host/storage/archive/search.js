// Searches the archive's files for `/diet find`.
import { createReadStream } from 'node:fs'
import { createInterface } from 'node:readline'
import { orIfAbsent } from './folder.js'

const CONTEXT_CHARS = 60

/**
 * The first match in each file: this session's files first, and newer before older.
 * @param {import('./index.js').Archive} archive
 * @param {string} text
 * @param {{ session: string, limit: number, signal?: AbortSignal }} options
 */
export async function search(archive, text, { session, limit, signal }) {
  const entries = [...(await archive.catalog.load()).files.values()].flatMap(({ entries }) => entries).reverse()
  entries.sort((a, b) => Number(b.session === session) - Number(a.session === session))
  const searched = new Set()
  const hits = []
  for (const entry of entries) {
    if (hits.length === limit) break
    signal?.throwIfAborted()
    if (searched.has(entry.file)) continue
    searched.add(entry.file)
    const path = archive.prefix + entry.file
    const match = await firstMatch(path, text)
    if (match) hits.push({ ...entry, ...match, path })
  }
  return hits
}

/**
 * @param {string} path
 * @param {string} text Matched as it is, in any letter case.
 */
export async function firstMatch(path, text) {
  const pattern = new RegExp(text.replace(/[\\^$.*+?()[\]{}|]/g, '\\$&'), 'iu')
  const input = createReadStream(path)
  try {
    let number = 0
    for await (const line of createInterface({ input, crlfDelay: Number.POSITIVE_INFINITY })) {
      number++
      const found = pattern.exec(line)
      if (!found) continue
      const before = [...line.slice(0, found.index)].slice(-CONTEXT_CHARS)
      const rest = [...line.slice(found.index)].slice(0, found[0].length + CONTEXT_CHARS)
      return { line: number, excerpt: [...before, ...rest].join('').trim() }
    }
  } catch (error) {
    return orIfAbsent(undefined)(/** @type {NodeJS.ErrnoException} */ (error))
  } finally {
    input.destroy()
  }
}
