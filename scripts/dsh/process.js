// One running DSH, on the web profile, with the driver plugin in it.
import { spawn } from 'node:child_process'
import { fileURLToPath } from 'node:url'
import { dshExecutable } from './runtime.js'

export const DRIVER = fileURLToPath(new URL('driver.js', import.meta.url))

export class DshProcess {
  stderr = ''
  /** @type {string[]} */
  warnings = []
  #child
  #closed
  #nextId = 0
  /** @type {Map<number, { resolve(value: any): void, reject(error: Error): void }>} */
  #waiting = new Map()

  /** @param {{ patchFile: string, args: string[], open: boolean, cwd: string, env: NodeJS.ProcessEnv }} options */
  constructor({ patchFile, args, open, cwd, env }) {
    const port = args.includes('--port') ? [] : ['--port', '0']
    const line = ['--profile', 'web', '--patch', patchFile, ...(open ? [] : ['--no-open']), ...port, ...args]
    const child = spawn(dshExecutable(), line, { cwd, env, stdio: ['ignore', 'pipe', 'pipe', 'ipc'] })
    this.#child = child
    child.stderr?.setEncoding('utf8').on('data', (text) => {
      this.stderr += text
    })
    child.on('message', (message) => this.#receive(message))
    /** @type {Promise<Error>} */
    this.#closed = new Promise((resolve) => {
      child.on('error', resolve)
      child.on('exit', (code, signal) => resolve(new Error(`DSH ended (${signal ?? code})\n${this.stderr}`)))
    })
    /** @type {Promise<string>} The address that signs a browser in. DSH prints it once it has started. */
    this.url = new Promise((resolve, reject) => {
      let printed = ''
      child.stdout?.setEncoding('utf8').on('data', (text) => {
        printed += text
        const found = /(http\S+\?token=\S+)\s/.exec(printed)
        if (found) resolve(found[1])
      })
      this.#closed.then(reject)
    })
    this.#closed.then((error) => {
      for (const { reject } of this.#waiting.values()) reject(error)
    })
  }

  get pid() {
    return this.#child.pid
  }

  /** @param {any} message */
  #receive({ id, value, error, warning }) {
    if (warning) this.warnings.push(warning)
    else if (error) this.#waiting.get(id)?.reject(new Error(`inside DSH: ${error}`))
    else this.#waiting.get(id)?.resolve(value)
    this.#waiting.delete(id)
  }

  /** @param {(ctx: any, ...args: any[]) => unknown} action @param {unknown[]} args @returns {Promise<any>} */
  evaluate(action, args) {
    return new Promise((resolve, reject) => {
      const id = this.#nextId++
      this.#waiting.set(id, { resolve, reject })
      this.#child.send({ id, source: String(action), args }, (error) => error && reject(error))
    })
  }

  /** @param {NodeJS.Signals} signal */
  async end(signal) {
    this.#child.kill(signal)
    await this.#closed
  }
}
