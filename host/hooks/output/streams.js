// Puts back what DSH cut from a command's streams. Paths come from DSH's own records, never from printed text.
import { statSync } from 'node:fs'
import { open } from 'node:fs/promises'

/** @import { Job, JobChunk, JobEvent, JobRead, Jobs, ToolResult } from '../../dsh.js' */

/** Small enough that the core is done with one in a few milliseconds. */
const CHUNK_BYTES = 512 << 10
/** This much of a spill file's end is compared with the text in hand. */
const PROBE_BYTES = 256
const STDERR = '[stderr]\n'
const STREAMS = /** @type {const} */ (['stdout', 'stderr'])
/** What DSH decodes invalid UTF-8 to, or a character that it has only a part of. */
const REPLACEMENT = '\uFFFD'

/**
 * @typedef {object} FilePart
 * @property {string} path
 * @property {number} [start] In bytes. 0 unless given.
 * @property {number} [end] The file's end unless given.
 * @property {string} [tail] The text that those bytes must end with.
 * @property {string} otherwise What DSH kept of them.
 *
 * @typedef {string | FilePart} Part Text in hand, or a range of a file.
 * @typedef {{ chunks(): AsyncGenerator<Uint8Array>, close(): Promise<unknown> }} Text Can be read more than once.
 *
 * @typedef {typeof STREAMS[number]} Stream
 * @typedef {Partial<Record<Stream, number>>} Offsets Bytes into each of a job's streams, where that is known.
 * @typedef {{ read: JobRead, start: Offsets, end: Offsets }} Poll One read of a job, and the bytes that it stands for.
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
    const shown = truncated ? `${text}\n[output truncated; full output: ${path ?? '(unavailable)'}]` : text
    if (!rest.startsWith(heading + shown)) break
    rest = rest.slice(heading.length + shown.length)
    const newline = !shown.endsWith('\n') && rest.startsWith('\n') ? '\n' : ''
    rest = rest.slice(newline.length)
    parts.push(heading, truncated && path ? { path, tail: text, otherwise: shown + newline } : shown + newline)
  }
  return [...parts, rest]
}

/** @param {Job} job @param {Stream} stream */
const spillPathOf = (job, stream) => job.output?.spillPaths?.find((path) => path.endsWith(`-${stream}.log`))

/** @param {JobChunk[]} chunks @param {Stream} stream */
const chunksOf = (chunks, stream) => chunks.filter(({ channel = 'stdout' }) => channel === stream)

/**
 * The parts of one poll of a background job. A stream comes from its file only if DSH dropped some of it, and both
 * ends of the poll are known.
 * @param {string} body
 * @param {string} status The lines that follow the body.
 * @param {Poll} poll
 * @returns {Part[]}
 */
export function jobParts(body, status, { read, start, end }) {
  const [out, err] = STREAMS.map((stream) => {
    const chunks = chunksOf(read.chunks, stream)
    const text = chunks.map((chunk) => chunk.text).join('')
    const shown = text === '' || text.endsWith('\n') ? text : `${text}\n`
    const [path, from, to] = [spillPathOf(read.job, stream), start[stream], end[stream]]
    const wasDropped = read.lossy || chunks.some((chunk) => chunk.gapBefore)
    if (!wasDropped || !path || from === undefined || to === undefined || from === to) return { shown, part: shown }
    return { shown, part: { path, start: from, end: to, tail: chunks.at(-1)?.text, otherwise: shown } }
  })
  const shown = out.shown + (err.shown && STDERR + err.shown)
  // The job's own last line may look like a status line.
  if (!(body + status).startsWith(shown) || (out.part === out.shown && err.part === err.shown)) return [body]
  return [out.part, err.part ? STDERR : '', err.part, body.slice(shown.length)]
}

/**
 * Follows which bytes of its spill files each poll of a job stands for. DSH does not tell: it copies both streams into
 * one buffer, leaves out what came too fast, and counts only in that buffer.
 */
export class JobPolls {
  /**
   * By job: the buffer's length, and how far into the streams DSH has copied and the model has read.
   * @type {Map<string, { total: number, copied: Offsets, polled: Offsets, poll?: Poll }>}
   */
  #jobs = new Map()

  /** The offsets of a job that began before the plugin was loaded are unknown at first. @param {string} id */
  #stateOf(id) {
    const state = this.#jobs.get(id) ?? { total: 0, copied: {}, polled: {} }
    this.#jobs.set(id, state)
    return state
  }

  /** @param {Jobs} jobs @param {JobEvent} event */
  onEvent(jobs, event) {
    if (event.type === 'registered') {
      this.#jobs.set(event.job.id, { total: 0, copied: { stdout: 0, stderr: 0 }, polled: { stdout: 0, stderr: 0 } })
    }
    if (event.type === 'output') this.#onCopy(jobs, event.id, event.owner)
    if (event.type === 'removed') this.#jobs.delete(event.job.id)
  }

  /**
   * DSH writes a spill file, copies and calls us all synchronously. So now, and only now, the file ends where the copy does.
   * @param {Jobs} jobs @param {string} id @param {string} [owner]
   */
  #onCopy(jobs, id, owner) {
    const state = this.#stateOf(id)
    const { chunks, next } = jobs.readAt(id, state.total, owner)
    if (chunks.length === 0) return
    const [job, before] = [jobs.get(id, owner), state.copied]
    // If the rest throws, the offsets are unknown and not out of date.
    state.copied = {}
    state.total = next
    for (const stream of STREAMS) {
      const path = spillPathOf(job, stream)
      state.copied[stream] = path
        ? statSync(path, { throwIfNoEntry: false })?.size
        : offsetAfter(before[stream], chunksOf(chunks, stream))
    }
  }

  /** @param {JobRead} read */
  onRead(read) {
    const state = this.#stateOf(read.job.id)
    const end = read.job.output?.total === state.total ? { ...state.copied } : {}
    state.poll = { read, start: state.polled, end }
    state.polled = end
  }

  /** A job's latest poll, once. @param {string} id */
  take(id) {
    const state = this.#jobs.get(id)
    const poll = state?.poll
    delete state?.poll
    return poll
  }
}

/**
 * Counts on in a stream that is too short to have a file yet.
 * @param {number | undefined} offset @param {JobChunk[]} chunks
 */
function offsetAfter(offset, chunks) {
  const isCountable = chunks.every(({ text, gapBefore }) => !gapBefore && !text.includes(REPLACEMENT))
  if (offset === undefined || !isCountable) return undefined
  return chunks.reduce((sum, { text }) => sum + Buffer.byteLength(text), offset)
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
    yield buffer.subarray(0, bytesRead)
  }
  if (!endsLine) yield Buffer.from('\n')
}

/** @param {string} text */
async function* textChunks(text) {
  const encoder = new TextEncoder()
  const buffer = Buffer.allocUnsafe(Math.min(text.length * 3, CHUNK_BYTES))
  for (let at = 0; at < text.length; ) {
    if (at > 0) await new Promise(setImmediate)
    const { read, written } = encoder.encodeInto(text.slice(at, at + CHUNK_BYTES + 1), buffer)
    at += read
    yield buffer.subarray(0, written)
  }
}

/**
 * Joins the parts. A file that cannot be read gives way to the text in hand. A chunk is good until the next is asked for.
 * @param {Part[]} parts
 * @param {AbortSignal} [signal]
 * @returns {Promise<Text>}
 */
export async function openText(parts, signal) {
  const sources = await Promise.all(
    parts.map((part) => (typeof part === 'string' ? part : openSpill(part).catch(() => part.otherwise))),
  )
  return {
    async *chunks() {
      for (const source of sources) {
        for await (const chunk of typeof source === 'string' ? textChunks(source) : fileChunks(source)) {
          signal?.throwIfAborted()
          yield chunk
        }
      }
    },
    close: () => Promise.all(sources.map((source) => typeof source !== 'string' && source.file.close())),
  }
}
