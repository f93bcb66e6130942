// Puts back what DSH cut from a command's streams. Paths come from DSH's own records, never from printed text.
import { open } from 'node:fs/promises'

/** @import { ToolResult } from '../../dsh.js' */

/** Small enough that the core is done with one in a few milliseconds. */
const CHUNK_BYTES = 512 << 10
/** This much of a spill file's end is compared with the text in hand. */
const PROBE_BYTES = 256
export const STDERR = '[stderr]\n'
/** What DSH decodes invalid UTF-8 to, or a character that it has only a part of. */
export const REPLACEMENT = '\uFFFD'

/**
 * @typedef {object} FilePart
 * @property {string} path
 * @property {number} [start] In bytes. 0 unless given.
 * @property {number} [end] The file's end unless given.
 * @property {string} [tail] The text that those bytes must end with.
 * @property {string} otherwise What DSH kept of them.
 *
 * @typedef {string | FilePart} Part Text in hand, or a range of a file.
 * @typedef {{ bytes: Uint8Array, last: boolean }} Chunk Its bytes are good until the next is asked for.
 * @typedef {{ chunks(): AsyncGenerator<Chunk>, close(): Promise<unknown> }} Text Can be read more than once.
 */

/**
 * The parts of a finished command's text. A stream counts only while the text is still as DSH rendered it.
 * @param {string} body
 * @param {ToolResult['value']} value The shell tool's structured result.
 * @returns {Part[]}
 */
export function commandParts(body, value) {
  /** @type {Part[]} */
  const parts = []
  let rest = body
  for (const [heading, stream] of Object.entries({ '': value?.stdout, [STDERR]: value?.stderr })) {
    if (!stream?.text) continue
    // DSH deletes the file of a stream that outgrows its cap.
    const { text, truncated, spillPath: path } = stream
    const rendered = truncated ? `${text}\n[output truncated; full output: ${path ?? '(unavailable)'}]` : text
    if (!rest.startsWith(heading + rendered)) break
    rest = rest.slice(heading.length + rendered.length)
    const newline = !rendered.endsWith('\n') && rest.startsWith('\n') ? '\n' : ''
    rest = rest.slice(newline.length)
    parts.push(heading, truncated && path ? { path, tail: text, otherwise: rendered + newline } : rendered + newline)
  }
  return [...parts, rest]
}

/**
 * Opens a range of a spill file, if it ends as the text in hand does. A full disk can leave the file short.
 * @param {FilePart} part
 */
async function openSpill({ path, start = 0, end, tail = '' }) {
  const file = await open(path)
  try {
    end ??= (await file.stat()).size
    if (end <= start) throw new Error(`${path} has no such range`)
    const last = Buffer.alloc(Math.min(end - start, PROBE_BYTES))
    const { bytesRead } = await file.read(last, 0, last.length, end - last.length)
    // What stands before a replacement cannot be compared, since the bytes that it replaced are unknown.
    const known = Buffer.from(tail.slice(tail.lastIndexOf(REPLACEMENT) + 1)).subarray(-PROBE_BYTES)
    const isSame = bytesRead === last.length && known.equals(last.subarray(last.length - known.length))
    if (!isSame) throw new Error(`${path} does not end as the output does`)
    return { file, start, end, endsLine: last.at(-1) === 0x0a }
  } catch (error) {
    await file.close()
    throw error
  }
}

/** @param {Awaited<ReturnType<typeof openSpill>>} spill */
async function* fileChunks({ file, start, end, endsLine }) {
  const buffer = Buffer.allocUnsafe(Math.min(end - start, CHUNK_BYTES))
  for (let at = start; at < end; ) {
    const { bytesRead } = await file.read(buffer, 0, Math.min(end - at, buffer.length), at)
    if (bytesRead === 0) throw new Error('a spill file shrank while it was being read')
    at += bytesRead
    yield { bytes: buffer.subarray(0, bytesRead), last: at === end && endsLine }
  }
  if (!endsLine) yield { bytes: Buffer.from('\n'), last: true }
}

/** @param {string} text */
async function* textChunks(text) {
  const encoder = new TextEncoder()
  const buffer = Buffer.allocUnsafe(Math.min(text.length * 3, CHUNK_BYTES))
  for (let at = 0; at < text.length; ) {
    if (at > 0) await new Promise(setImmediate)
    const { read, written } = encoder.encodeInto(text.slice(at, at + CHUNK_BYTES + 1), buffer)
    at += read
    yield { bytes: buffer.subarray(0, written), last: at === text.length }
  }
}

/**
 * Joins the parts. A file that cannot be read gives way to the text in hand.
 * @param {Part[]} parts
 * @param {AbortSignal} [signal]
 * @returns {Promise<Text>}
 */
export async function openText(parts, signal) {
  const opened = await Promise.all(
    parts.map((part) => (typeof part === 'string' ? part : openSpill(part).catch(() => part.otherwise))),
  )
  const sources = opened.filter((source) => source !== '')
  return {
    async *chunks() {
      if (sources.length === 0) yield { bytes: new Uint8Array(), last: true }
      for (const [at, source] of sources.entries()) {
        for await (const { bytes, last } of typeof source === 'string' ? textChunks(source) : fileChunks(source)) {
          signal?.throwIfAborted()
          yield { bytes, last: last && at === sources.length - 1 }
        }
      }
    },
    close: () => Promise.all(sources.map((source) => typeof source !== 'string' && source.file.close())),
  }
}
