// The real DSH on a scratch home, talking to the mock model. __test__/support/dsh.js describes how to use it.
import { cpSync, mkdirSync, mkdtempSync, realpathSync, writeFileSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { remove } from '../lib/run.js'
import { HOMES, stockHome, workingTreeHome } from './home.js'
import { Model } from './model.js'
import { DRIVER, DshProcess } from './process.js'
import { patchRows, pluginRow } from './rows.js'
import { dshEnvironment, dshPlugin } from './runtime.js'
import { Session } from './session.js'

/**
 * @typedef {object} StartOptions
 * @property {object[]} [patch]
 * @property {(string | ((ctx: any) => unknown))[]} [plugins]
 * @property {NodeJS.ProcessEnv} [env]
 * @property {string[]} [args]
 * @property {'read-only' | 'workspace-write' | 'danger-full-access'} [permission]
 * @property {boolean} [open] Lets DSH open a browser.
 * @property {number} [window]
 * @property {boolean} [anthropic]
 * @property {import('./rows.js').Route[]} [routes]
 *
 * @typedef {object} HomeOptions
 * @property {boolean} [stock]
 * @property {object} [settings]
 * @property {(dsh: Dsh) => unknown} [prepare]
 *
 * @typedef {StartOptions & HomeOptions & import('./model.js').ModelOptions} Options
 */

export class Dsh {
  url = ''
  #folder
  #options
  /** @type {DshProcess[]} Every process that this object started, the running one last. */
  #processes = []
  /** @type {Dsh[]} */
  #others = []

  /** @param {string} folder @param {Model} model @param {StartOptions} options */
  constructor(folder, model, options) {
    this.#folder = folder
    this.#options = options
    this.model = model
    this.home = join(folder, 'home')
    this.workspace = join(folder, 'workspace')
    this.pluginFolder = join(this.home, 'profiles', 'web', 'node_modules', 'dsh-diet')
  }

  /** @param {Options} [options] */
  static async boot(options = {}) {
    const template = options.stock ? stockHome() : workingTreeHome()
    // Not the temp folder, which DSH's sandbox hides from commands.
    const folder = realpathSync(mkdtempSync(join(HOMES, 'run-')))
    const dsh = new Dsh(folder, await new Model(options).listen(), options)
    try {
      cpSync(template, dsh.home, { recursive: true })
      for (const name of ['workspace', 'tmp']) mkdirSync(join(folder, name))
      if (options.settings) {
        const row = `- id: dsh-diet\n  config: ${JSON.stringify(options.settings)}\n`
        writeFileSync(join(dsh.home, 'profiles', 'web', 'cordis.patch.yml'), row)
      }
      await options.prepare?.(dsh)
      await dsh.start()
      return dsh
    } catch (error) {
      await dsh.close()
      throw error
    }
  }

  /** @param {StartOptions} [changes] */
  async start(changes) {
    this.#options = { ...this.#options, ...changes }
    const { plugins = [], args = [], open = false, permission = 'danger-full-access' } = this.#options
    const files = mkdtempSync(join(this.#folder, 'start-'))
    const insert = [DRIVER, ...plugins].map((plugin, index) => pluginRow(plugin, files, `extra-${index}`))
    const patchFile = join(files, 'patch.yml')
    const rows = [{ insert }, ...patchRows(this.#options, this.model.url)]
    writeFileSync(patchFile, JSON.stringify(rows))
    const env = {
      ...dshEnvironment(this.home),
      DEEPSEEK_API_KEY: 'unused',
      DEEPSEEK_BASE_URL: this.model.url,
      DSH_PERMISSION_MODE: permission,
      TMPDIR: join(this.#folder, 'tmp'),
      ...this.#options.env,
    }
    this.#processes.push(new DshProcess({ patchFile, args, open, env, cwd: this.workspace }))
    this.url = await this.#process.url
  }

  get #process() {
    return this.#processes[this.#processes.length - 1]
  }

  get pid() {
    return this.#process.pid
  }

  get stderr() {
    return this.#processes.map((process) => process.stderr).join('')
  }

  get warnings() {
    return this.#processes.flatMap((process) => process.warnings)
  }

  async stop() {
    await this.#process?.end('SIGTERM')
  }

  async kill() {
    await this.#process?.end('SIGKILL')
  }

  /** @param {StartOptions} [changes] */
  async restart(changes) {
    await this.stop()
    await this.start(changes)
  }

  async uninstall() {
    await this.stop()
    this.plugin(['remove', 'dsh-diet'])
    await this.start()
  }

  /** @param {StartOptions} [changes] */
  async another(changes) {
    const other = new Dsh(this.#folder, this.model, this.#options)
    this.#others.push(other)
    await other.start(changes)
    return other
  }

  async close() {
    await Promise.all([this, ...this.#others].map((dsh) => dsh.kill()))
    this.model.close()
    remove(this.#folder)
  }

  /** @param {string[]} args */
  plugin(args) {
    return dshPlugin(this.home, args, this.#options.env)
  }

  /** @param {(ctx: any, ...args: any[]) => unknown} action @param {unknown[]} args */
  evaluate(action, ...args) {
    return this.#process.evaluate(action, args)
  }

  /** @param {{ preset?: string, cwd?: string }} [options] */
  async session({ preset, cwd = this.workspace } = {}) {
    const { sessionId } = await this.evaluate(
      async (ctx, folder, agentPreset) => {
        const workspace = await ctx.workspaceRegistry.create(folder)
        return ctx.sessionController.create({ workspaceId: workspace.id, agentPreset: agentPreset ?? undefined })
      },
      cwd,
      preset,
    )
    return this.resume(sessionId)
  }

  /** @param {string} id */
  resume(id) {
    return new Session(this, id)
  }

  /** @param {object} settings */
  async configure(settings, row = 'dsh-diet') {
    await this.evaluate((ctx, row, settings) => ctx.settings.update(row, settings), row, settings)
  }

  /** @param {string} path @param {RequestInit & { json?: unknown }} [init] */
  async fetch(path, { json, ...init } = {}) {
    const signIn = await fetch(this.url, { redirect: 'manual' })
    const cookie = signIn.headers.get('set-cookie')?.split(';')[0] ?? ''
    const post = json === undefined ? {} : { method: 'POST', body: JSON.stringify(json) }
    const headers = { cookie, 'content-type': 'application/json', ...init.headers }
    return fetch(new URL(path, this.url), { ...post, ...init, headers })
  }

  /** Writes a file in the workspace, and returns its path. @param {string} name @param {string | Uint8Array} content */
  write(name, content) {
    const file = join(this.workspace, name)
    mkdirSync(dirname(file), { recursive: true })
    writeFileSync(file, content)
    return file
  }
}
