// One session's settings and report, shared by the control, the tab and the cards.

import type { Report, Settings, SettingsPatch, SettingsView } from '../host/protocol'
import { api, Refused, reasonOf } from './api'
import type { Outcome } from './dsh'

/** A save takes under a second, so one that has taken this long may never have arrived. */
const LATE_MS = 5000

export type Scope = 'session' | 'global'

export interface Edit {
  scope: Scope
  patch: SettingsPatch
}

export interface State {
  saved?: SettingsView
  report?: Report
  /** Edits that the host has not answered yet, oldest first. */
  pending: Edit[]
  loadFailure?: string
  /** Why a change failed. No refresh clears it: only the user does, by dismissing it or making another change. */
  changeFailure?: string
  /** DSH has not said whether a change was made: `late` while it still may, and `lost` once it will not. */
  unconfirmed?: 'late' | 'lost'
  /** What the latest /diet answered, where the chat does not show it. */
  echo?: { outcome: Outcome; serial: number }
}

/** Calls the host one request at a time, so that no click is dropped and no late answer undoes a newer one. */
export class Store {
  #state: State = { pending: [] }
  #listeners = new Set<() => void>()
  #queue = Promise.resolve()
  #refreshQueued = false
  #wasEdited = false
  #wasOutOfReach = false
  #commands = 0
  /** Why the chat's cards cannot be seen. */
  readonly coveredBy = new Set<'tab' | 'newSession'>()

  constructor(readonly sessionId: string) {}

  getState = () => this.#state

  subscribe = (listener: () => void) => {
    this.#listeners.add(listener)
    return () => void this.#listeners.delete(listener)
  }

  refresh = () => {
    if (this.#refreshQueued) return
    this.#refreshQueued = true
    const load = async () => {
      this.#refreshQueued = false
      const [saved, report] = await Promise.all([api.settings(this.sessionId), api.report(this.sessionId)])
      this.#update({ saved, report, loadFailure: undefined })
    }
    this.#queue = this.#queue.then(load).catch((error) => this.#update({ loadFailure: reasonOf(error) }))
  }

  /** Looks for a change that another window made, and for a DSH that is back. */
  async poll() {
    const saved = await api.settings(this.sessionId).catch(() => undefined)
    if (saved && (this.#wasOutOfReach || JSON.stringify(saved) !== JSON.stringify(this.#state.saved))) this.refresh()
    this.#wasOutOfReach = !saved
  }

  save(edit: Edit) {
    this.#wasEdited = true
    this.#update({ pending: [...this.#state.pending, edit] })
    this.#change(async () => {
      let { saved } = this.#state
      try {
        saved = await this.#send(edit)
      } finally {
        this.#update({ saved, pending: this.#state.pending.slice(1) })
        this.refresh()
      }
    })
  }

  async #send({ scope, patch }: Edit) {
    if (scope === 'session') return api.saveForSession(this.sessionId, patch)
    await api.saveForAll(patch)
    return api.settings(this.sessionId)
  }

  /** Both sessions are blank, and the other gives its overrides up. One that the user has not touched leaves this one as it is. */
  takeOverridesOf(other: Store) {
    const overrides = expectedSettings(other.#state)?.overrides ?? {}
    if (other.#state.report?.requests || !(other.#wasEdited || Object.keys(overrides).length > 0)) return
    this.#change(async () => {
      const own = Object.keys((await api.settings(this.sessionId)).overrides).map((name) => [name, null])
      this.save({ scope: 'session', patch: { ...Object.fromEntries(own), ...overrides } })
      other.save({ scope: 'session', patch: Object.fromEntries(Object.keys(overrides).map((name) => [name, null])) })
      other.#wasEdited = false
    })
  }

  commandRan(outcome: Outcome) {
    this.#wasEdited = true
    if (this.coveredBy.size > 0) this.#update({ echo: { outcome, serial: this.#commands++ } })
    this.refresh()
  }

  /** It waits for the edits before it, which can change whether there is anything to sweep. */
  sweep = () =>
    this.#change(async () => {
      const report = await api.report(this.sessionId)
      this.#update({ report: report.outlook.state === 'waiting' ? await api.sweep(this.sessionId) : report })
    })

  resume = () => this.#change(async () => this.#update({ report: await api.resume(this.sessionId) }))
  pin = (id: string, pinned: boolean) =>
    this.#change(async () => this.#update({ report: await api.pin(this.sessionId, { id, pinned }) }))
  dismissFailure = () => this.#update({ changeFailure: undefined, unconfirmed: undefined })
  dismissEcho = () => this.#update({ echo: undefined })
  forget = () => this.#update({ saved: undefined, report: undefined })

  #change(work: () => Promise<void>) {
    this.dismissFailure()
    const late = setTimeout(() => this.#update({ unconfirmed: this.#state.unconfirmed ?? 'late' }), LATE_MS)
    this.#queue = this.#queue
      .then(work)
      .catch((error) =>
        this.#update(error instanceof Refused ? { changeFailure: reasonOf(error) } : { unconfirmed: 'lost' }),
      )
      .finally(() => {
        clearTimeout(late)
        if (this.#state.unconfirmed === 'late') this.#update({ unconfirmed: undefined })
      })
  }

  #update(change: Partial<State>) {
    this.#state = { ...this.#state, ...change }
    for (const listener of this.#listeners) listener()
  }
}

const stores = new Map<string, Store>()

export function storeOf(sessionId: string) {
  const store = stores.get(sessionId) ?? new Store(sessionId)
  stores.set(sessionId, store)
  return store
}

/** The settings as they will be once every pending edit is saved. A failed edit drops out, so its switch goes back. */
export function expectedSettings({ saved, pending }: State): SettingsView | undefined {
  if (!saved) return undefined
  const edits = (scope: Scope) => Object.assign({}, ...pending.filter((it) => it.scope === scope).map((it) => it.patch))
  const withoutNulls = (layer: object) =>
    Object.fromEntries(Object.entries(layer).filter(([, value]) => value !== null))
  const overrides: Partial<Settings> = withoutNulls({ ...saved.overrides, ...edits('session') })
  const global = { ...saved.global, ...edits('global') }
  return { ...saved, global, overrides, settings: { ...saved.settings, ...edits('global'), ...overrides } }
}
