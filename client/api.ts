// The host's endpoints. URLs are relative, so that they work behind a path prefix.

import type {
  CommandAnswer,
  ErrorBody,
  ForecastRun,
  ItemDetail,
  ItemList,
  Overview,
  PinRequest,
  Report,
  Sentence,
  SettingsPatch,
  SettingsView,
} from '../host/protocol'
import { textOf, word } from './sentences'

/** A session's requests wait for each other, so one that never ends must not hold up the rest. */
const TIMEOUT_MS = 60_000

type Query = Record<string, string>

/** The host said no, so nothing changed. After any other failure, a change may or may not have been made. */
export class Refused extends Error {
  constructor(readonly sentence: Sentence) {
    super(sentence.text)
  }
}

async function call<Answer>(endpoint: string, query: Query, body?: object): Promise<Answer> {
  const response = await fetch(`api/diet/${endpoint}?${new URLSearchParams(query)}`, {
    signal: AbortSignal.timeout(TIMEOUT_MS),
    cache: 'no-store',
    ...(body && { method: 'POST', headers: { 'content-type': 'application/json' }, body: JSON.stringify(body) }),
  })
  if (response.ok) return response.json()
  // DSH's own refusals, and a proxy's, are not JSON.
  const failure: ErrorBody | null = await response.json().catch(() => null)
  if (!failure?.error && response.status >= 500) throw new Error(`HTTP ${response.status}`)
  const text = failure?.error ?? textOf(response.status === 401 ? 'failure.signedOut' : 'failure.refused')
  throw new Refused(failure?.notice ?? { code: '', values: {}, text })
}

export const api = {
  settings: (sessionId: string) => call<SettingsView>('settings', { sessionId }),
  saveForSession: (sessionId: string, patch: SettingsPatch) =>
    call<SettingsView>('settings', { sessionId, least: '' }, patch),
  saveForAll: (patch: SettingsPatch) => call<SettingsView>('settings', { least: '' }, patch),
  reportParts: (notShown: string[]) => call('client', {}, { notShown }),
  answer: (sessionId: string, commandId?: string) =>
    call<CommandAnswer>('answer', { sessionId, ...(commandId && { commandId }) }),
  report: (sessionId: string) => call<Report>('report', { sessionId }),
  commandReport: (sessionId: string, commandId: string) => call<Report>('report', { sessionId, commandId }),
  items: (sessionId: string, q: string) => call<ItemList>('items', { sessionId, q }),
  item: (sessionId: string, id: string, q: string) => call<ItemDetail>('item', { sessionId, id, q }),
  pin: (sessionId: string, request: PinRequest) => call<Report>('pin', { sessionId }, request),
  sweep: (sessionId: string) => call<Report>('sweep', { sessionId }, {}),
  resume: (sessionId: string) => call<Report>('resume', { sessionId }, {}),
  settingsForAll: () => call<SettingsView>('settings', {}),
  overview: () => call<Overview>('overview', { utcOffset: String(-new Date().getTimezoneOffset()) }),
  forecast: () => call<ForecastRun>('forecast', {}),
  startForecast: () => call<ForecastRun>('forecast', {}, {}),
}

export const reasonOf = (error: unknown) =>
  error instanceof Refused ? word(error.sentence) : textOf('failure.noAnswer')
