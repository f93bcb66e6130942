// What all sessions share: the core, the settings for all sessions, and the archive.
import { homedir } from 'node:os'
import { join } from 'node:path'
import { soundOptions } from './api/config.js'
import { attempt, say, Warnings } from './faults.js'
import { Archive, archiveDirOf } from './storage/archive/index.js'

/** @import { SettingsPatch, SettingsView, Surroundings } from './protocol.js' */

const EARLIER_PLUGINS = /(?<=^|\/)dsh-(?:context-saver|context-diet|think-strip)(?=$|\/)/

export class Plugin {
  /** @type {{ global: SettingsPatch, view: SettingsView, archiveDir: string } | undefined} */
  #resolved
  /** @type {Omit<Surroundings, 'cwd'> | undefined} */
  #surroundings
  /** @type {Archive | undefined} */
  #archive
  rewritesRequests = false
  /** The parts of the web UI that this DSH could not show, by the last page that said. @type {string[]} */
  partsNotShown = []
  /** DSH's prices, if it lets us in. @type {typeof import('@earendil-works/pi-ai/providers/all') | undefined} */
  catalogue

  /** @param {import('./dsh.js').Context} ctx @param {import('./core/index.js').Core} core @param {unknown} config */
  constructor(ctx, core, config) {
    this.ctx = ctx
    this.core = core
    // A DSH that cannot change settings while it runs hands them over as they were written, and unchecked.
    const live = /** @type {{ get(): SettingsPatch }} */ (config)
    const fixed = typeof live?.get === 'function' ? undefined : soundOptions(core, config)
    this.config = fixed ? { get: () => fixed } : live
    this.home = ctx.get('dshHomePath')?.('dsh-diet') ?? join(homedir(), '.dsh', 'dsh-diet')
    this.warnings = new Warnings((text) => this.warn(text))
    for (const cause of core.warnings) this.warnings.add(say('core', { cause }))
    this.catalogueLoaded = import('@earendil-works/pi-ai/providers/all').then(
      (catalogue) => Object.assign(this, { catalogue }),
      () => {},
    )
  }

  /**
   * A part that lacks its seam in this DSH stays off, and the others run.
   * @param {string} part @param {() => void} start
   */
  start(part, start) {
    const { failure: cause } = attempt(start)
    if (cause) this.warnings.add(say('seamMissing', { part, cause }))
    return !cause
  }

  /** @param {string} provider @param {string} model */
  listedPrices(provider, model) {
    return attempt(() => this.catalogue?.getBuiltinModels(provider).find(({ id }) => id === model)?.cost).value
  }

  #resolve() {
    const global = this.config.get()
    if (this.#resolved?.global !== global) {
      const view = this.core.ask('resolveSettings', global)
      this.#resolved = { global, view, archiveDir: archiveDirOf(view.settings, this.home) }
    }
    return this.#resolved
  }

  get settingsView() {
    return this.#resolve().view
  }

  get settings() {
    return this.settingsView.settings
  }

  get archive() {
    const dir = this.#resolve().archiveDir
    if (this.#archive?.dir !== dir) {
      this.#archive = new Archive(dir, {
        maxBytes: () => this.settings.archiveMaxMegabytes * 1e6,
        core: this.core,
        home: this.home,
        ctx: this.ctx,
        fault: (error) => this.warnings.fault('tidyArchive', error),
      })
    }
    return this.#archive
  }

  /** How the model's tools spell a path of ours, if they can reach it. @param {string} path */
  reach(path) {
    const fs = this.ctx.get('fs')
    return fs ? fs.processPathFromHostPath(path) : path
  }

  /** The same object until something in it changes. */
  get surroundings() {
    const [global, known] = [this.config.get(), this.#surroundings]
    const { dir, prefix, isFull, owner } = this.archive
    this.archive.tidy()
    if (known?.global === global && known.archive.isFull === isFull) return known
    const reached = this.reach(dir)
    this.#surroundings = {
      global,
      requestsAreFixed: !this.rewritesRequests,
      archive: { folder: reached && reached !== dir ? `${reached}/` : prefix, isOutOfReach: !reached, isFull, owner },
    }
    return this.#surroundings
  }

  /** A new session may have other tools and other plugins beside it. */
  lookAround() {
    this.#surroundings = undefined
    this.listWarnings()
  }

  listWarnings() {
    for (const { options, fiber } of this.ctx.get('loader')?.entries() ?? []) {
      const name = fiber?.uid ? EARLIER_PLUGINS.exec(options.name)?.[0] : undefined
      if (name) this.warnings.add(say('earlierPlugin', { name }))
    }
    return [...this.warnings.list(), ...this.partsNotShown.map((part) => say('partNotShown', { part }))]
  }

  /** @param {string} text */
  warn(text) {
    this.ctx.logger.warn('%s', `dsh-diet: ${text}`)
  }
}
