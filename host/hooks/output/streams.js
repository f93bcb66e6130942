// Puts back what DSH cut from a command's streams. Paths come from DSH's own records, never from printed text.
import { open } from 'node:fs/promises'

/** Small enough that the core is done with one in a few milliseconds. */
const CHUNK_BYTES = 512 << 10
const STDERR = '[stderr]\n'

/**
 * @typedef {string | { path: string, otherwise: string }} Part Text in hand, or a file and what DSH kept of it.
 * @typedef {{ chunks(): AsyncGenerator<Uint8Array>, close(): Promise<unknown> }} Text Can be read more than once.
 */

/**
 * The parts of a finished command's text. A stream counts only while the text is still as DSH rendered it.
 * @param {string} body
 * @param {import('../../dsh.js').ToolResult['value']} value The shell tool's structured result.
 * @returns {Part[]}
 */
export function commandParts(body, value) {
  /** @type {Part[]} */
  const parts = []
  let rest = body
  for (const [heading, stream] of Object.entries({ '': value?.stdout, [STDERR]: value?.stderr })) {
    if (!stream?.text) continue
    const shown = stream.truncated
      ? `${stream.text}\n[output truncated; full output: ${stream.spillPath}]`
      : stream.text
    if (!rest.startsWith(heading + shown)) break
    rest = rest.slice(heading.length + shown.length)
    const newline = !shown.endsWith('\n') && rest.startsWith('\n') ? '\n' : ''
    rest = rest.slice(newline.length)
    parts.push(heading, stream.truncated ? { path: stream.spillPath, otherwise: shown + newline } : shown + newline)
  }
  return [...parts, rest]
}

/**
 * The parts of a background job's text, when DSH says that it dropped some.
 * @param {string} body
 * @param {string} status The lines that follow the body.
 * @param {string[]} paths The job's spill files, from DSH's registry.
 * @returns {Part[]}
 */
export function jobParts(body, status, paths) {
  if (!status.includes(`[some output was dropped from memory; full output: ${paths.join(', ')}]`)) return [body]
  const [stdout, stderr] = ['-stdout.log', '-stderr.log'].map((end) => paths.find((path) => path.endsWith(end)))
  // The job may have printed the heading itself. Split where that repeats text rather than loses it.
  const lines = `\n${body}`
  const found = stdout ? lines.indexOf(`\n${STDERR}`) : lines.lastIndexOf(`\n${STDERR}`)
  const [out, err] = found < 0 ? [body, ''] : [body.slice(0, found), body.slice(found + STDERR.length)]
  return [
    stdout ? { path: stdout, otherwise: out } : out,
    stderr || err ? STDERR : '',
    stderr ? { path: stderr, otherwise: err } : err,
  ]
}

/**
 * Opens a spill file at its present length, since a running job goes on writing to it.
 * @param {string} path
 */
async function openSpill(path) {
  const file = await open(path)
  try {
    const { size } = await file.stat()
    const { buffer } = await file.read(Buffer.alloc(1), 0, 1, Math.max(size - 1, 0))
    if (size === 0) throw new Error(`${path} is empty`)
    return { file, size, endsLine: buffer[0] === 0x0a }
  } catch (error) {
    await file.close()
    throw error
  }
}

/** @param {Awaited<ReturnType<typeof openSpill>>} spill */
async function* fileChunks({ file, size, endsLine }) {
  const buffer = Buffer.allocUnsafe(Math.min(size, CHUNK_BYTES))
  for (let at = 0; at < size; ) {
    const { bytesRead } = await file.read(buffer, 0, Math.min(size - at, buffer.length), at)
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
    parts.map((part) => (typeof part === 'string' ? part : openSpill(part.path).catch(() => part.otherwise))),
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
