// One session's settings and report, shared by the control, the tab and the cards.

import type { Report, Settings, SettingsPatch, SettingsView } from '../host/protocol'
import { api, reasonOf } from './api'

export type Scope = 'session' | 'global'

export interface Edit {
  scope: Scope
  patch: SettingsPatch
}

export interface State {
  saved?: Pick<SettingsView, 'global' | 'overrides'>
  report?: Report
  /** Edits that the host has not answered yet, oldest first. */
  pending: Edit[]
  loadFailure?: string
  /** Why a change failed. No refresh clears it: only the user does, by dismissing it or making another change. */
  changeFailure?: string
}

/** Calls the host one request at a time, so that no click is dropped and no late answer undoes a newer one. */
export class Store {
  #state: State = { pending: [] }
  #listeners = new Set<() => void>()
  #queue = Promise.resolve()
  #refreshQueued = false

  constructor(readonly sessionId: string) {}

  getState = () => this.#state

  subscribe = (listener: () => void) => {
    this.#listeners.add(listener)
    return () => void this.#listeners.delete(listener)
  }

  refresh = () => {
    if (this.#refreshQueued) return
    this.#refreshQueued = true
    this.#enqueue('loadFailure', async () => {
      this.#refreshQueued = false
      const [saved, report] = await Promise.all([api.settings(this.sessionId), api.report(this.sessionId)])
      this.#update({ saved, report, loadFailure: undefined })
    })
  }

  save(edit: Edit) {
    this.#update({ pending: [...this.#state.pending, edit], changeFailure: undefined })
    this.#enqueue('changeFailure', async () => {
      let { saved } = this.#state
      try {
        if (edit.scope === 'session') saved = await api.saveForSession(this.sessionId, edit.patch)
        else saved = { global: (await api.saveForAll(edit.patch)).global, overrides: saved?.overrides ?? {} }
      } finally {
        this.#update({ saved, pending: this.#state.pending.slice(1) })
        this.refresh()
      }
    })
  }

  sweep = () => this.#change(() => api.sweep(this.sessionId))
  resume = () => this.#change(() => api.resume(this.sessionId))
  dismissFailure = () => this.#update({ changeFailure: undefined })
  forget = () => this.#update({ saved: undefined, report: undefined })

  #change(request: () => Promise<Report>) {
    this.dismissFailure()
    this.#enqueue('changeFailure', async () => this.#update({ report: await request() }))
  }

  #enqueue(failure: 'loadFailure' | 'changeFailure', work: () => Promise<void>) {
    this.#queue = this.#queue.then(work).catch((error) => this.#update({ [failure]: reasonOf(error) }))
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
export function expectedSettings({ saved, pending }: State): Omit<SettingsView, 'chosen'> | undefined {
  if (!saved) return undefined
  const layered = (scope: Scope, layer: Partial<Settings>) => {
    const patches = pending.filter((edit) => edit.scope === scope).map((edit) => edit.patch)
    const values = Object.entries(Object.assign({}, layer, ...patches))
    return Object.fromEntries(values.filter(([, value]) => value !== null)) as Partial<Settings>
  }
  const global = layered('global', saved.global) as Settings
  const overrides = layered('session', saved.overrides)
  return { global, overrides, settings: { ...global, ...overrides } as Settings }
}
