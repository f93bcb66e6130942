// Finds the bytes that one poll of a background job stands for, so that a poll shows only what is new.
import { statSync } from 'node:fs'
import { afterMethod } from '../after-method.js'
import { REPLACEMENT, STDERR } from './streams.js'

/** @import { Job, JobChunk, JobEvent, JobRead, Jobs } from '../../dsh.js' */
/** @import { Part } from './streams.js' */

const STREAMS = /** @type {const} */ (['stdout', 'stderr'])

/**
 * @typedef {typeof STREAMS[number]} Stream
 * @typedef {Partial<Record<Stream, number>>} Offsets Bytes into each of a job's streams, where that is known.
 * @typedef {{ read: JobRead, start: Offsets, end: Offsets }} Poll One read of a job, and the bytes that it stands for.
 */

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
    const rendered = text === '' || text.endsWith('\n') ? text : `${text}\n`
    const [path, from, to] = [spillPathOf(read.job, stream), start[stream], end[stream]]
    const wasDropped = read.lossy || chunks.some((chunk) => chunk.gapBefore)
    if (!wasDropped || !path || from === undefined || to === undefined || from === to)
      return { rendered, part: rendered }
    return { rendered, part: { path, start: from, end: to, tail: chunks.at(-1)?.text, otherwise: rendered } }
  })
  const rendered = out.rendered + (err.rendered && STDERR + err.rendered)
  // The job's own last line may look like a status line.
  if (!(body + status).startsWith(rendered) || (out.part === out.rendered && err.part === err.rendered)) return [body]
  return [out.part, err.part ? STDERR : '', err.part, body.slice(rendered.length)]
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
 * Goes on while trimming is off, so that it can be switched on between two polls.
 * @param {import('../../plugin.js').Plugin} plugin
 */
export function followJobs(plugin) {
  const polls = new JobPolls()
  const guard = (/** @type {() => void} */ work) => plugin.warnings.guard('followJob', work)
  plugin.ctx.inject(['jobs'], (scope) => {
    plugin.start('jobs', () => {
      const { jobs } = scope
      jobs.events.subscribe({ owners: 'all' }, (event) => guard(() => polls.onEvent(jobs, event)))
      // DSH has no event for a read, and the job may have printed more by the time that we get the tool's result.
      const onRead = (/** @type {JobRead} */ read) => {
        guard(() => polls.onRead(read))
        return read
      }
      scope.effect(() => afterMethod(jobs, 'read', onRead))
    })
  })
  return polls
}
