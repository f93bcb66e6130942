// The SHA-256 of a file that is being written. A long one is hashed on a thread while the core works, because on a
// processor without SHA instructions hashing takes a quarter of a scan.
import { createHash } from 'node:crypto'
import { once } from 'node:events'
import { createReadStream } from 'node:fs'
import { Worker } from 'node:worker_threads'

/** Up to here, a thread is not worth its start and its memory. */
const INLINE_BYTES = 8 << 20

/** @param {string} path */
function startThread(path) {
  // DSH's own Node options are not meant for this thread.
  const worker = new Worker(new URL('./digest-thread.js', import.meta.url), { workerData: path, execArgv: [] })
  const reply = once(worker, 'message')
  // Its failure is seen in `hex`.
  reply.catch(() => {})
  return { worker, reply }
}

export class Digest {
  #bytes = 0
  /** @type {ReturnType<typeof startThread> | undefined} */
  #thread

  /** @param {string} path */
  constructor(path) {
    this.path = path
  }

  /** @param {number} bytes */
  grew(bytes) {
    this.#bytes += bytes
    if (this.#bytes > INLINE_BYTES) this.#thread ??= startThread(this.path)
    this.#thread?.worker.postMessage({ isComplete: false })
  }

  /**
   * Once the file is complete.
   * @returns {Promise<string>}
   */
  async hex() {
    if (this.#thread) {
      this.#thread.worker.postMessage({ isComplete: true })
      return (await this.#thread.reply)[0]
    }
    const hash = createHash('sha256')
    for await (const chunk of createReadStream(this.path)) hash.update(chunk)
    return hash.digest('hex')
  }

  async close() {
    await this.#thread?.worker.terminate()
  }
}
