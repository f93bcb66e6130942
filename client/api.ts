// The host's routes. URLs are relative, so that they work behind a path prefix.

import type {
  Failure,
  ForecastRun,
  ItemDetail,
  ItemList,
  Overview,
  PinRequest,
  Report,
  SettingsPatch,
  SettingsView,
} from '../host/protocol'

/** A session's requests wait for each other, so one that never ends must not hold up the rest. */
const TIMEOUT_MS = 60_000

type Query = Record<string, string>

async function call<Answer>(route: string, query: Query, body?: object): Promise<Answer> {
  const response = await fetch(`api/diet/${route}?${new URLSearchParams(query)}`, {
    signal: AbortSignal.timeout(TIMEOUT_MS),
    cache: 'no-store',
    ...(body && { method: 'POST', headers: { 'content-type': 'application/json' }, body: JSON.stringify(body) }),
  })
  if (response.ok) return response.json()
  // DSH's own refusals, and a proxy's, are not JSON.
  const failure: Failure | null = await response.json().catch(() => null)
  throw new Error(failure?.error ?? `HTTP ${response.status}`)
}

export const api = {
  settings: (sessionId: string) => call<SettingsView>('settings', { sessionId }),
  saveForSession: (sessionId: string, patch: SettingsPatch) => call<SettingsView>('settings', { sessionId }, patch),
  saveForAll: (patch: SettingsPatch) => call<SettingsView>('settings', {}, patch),
  report: (sessionId: string) => call<Report>('report', { sessionId }),
  commandReport: (sessionId: string, commandId: string) => call<Report>('report', { sessionId, commandId }),
  items: (sessionId: string, q: string) => call<ItemList>('items', { sessionId, q }),
  item: (sessionId: string, id: string) => call<ItemDetail>('item', { sessionId, id }),
  pin: (sessionId: string, request: PinRequest) => call<Report>('pin', { sessionId }, request),
  sweep: (sessionId: string) => call<Report>('sweep', { sessionId }, {}),
  resume: (sessionId: string) => call<Report>('resume', { sessionId }, {}),
  settingsForAll: () => call<SettingsView>('settings', {}),
  overview: () => call<Overview>('overview', { utcOffset: String(-new Date().getTimezoneOffset()) }),
  forecast: () => call<ForecastRun>('forecast', {}),
  startForecast: () => call<ForecastRun>('forecast', {}, {}),
}

export const reasonOf = (error: unknown) => (error instanceof Error ? error.message : String(error))
