// The panel: the saving, then the switches for this session or for all of them.

import { useState } from 'react'
import type { Report, SettingsView } from '../../host/protocol'
import { Failures, Warnings } from '../parts/banners'
import { describeOutlook } from '../parts/figures'
import { expectedSettings, type Scope, type State, type Store } from '../store'
import { compact, costsMore, percent, useText } from '../text'
import { Segments } from './inputs'
import { Options } from './options'

export function Panel({ store, state }: { store: Store; state: State }) {
  const t = useText()
  const [scope, setScope] = useState<Scope>('session')
  const view = expectedSettings(state)
  const { report } = state
  const scopes = (['session', 'global'] as const).map((value) => ({ value, label: t(`scope.${value}`) }))

  // The panel grows upwards, so whatever comes and goes stands at its top: no switch moves under the pointer.
  return (
    <>
      <div className="diet-banners">
        <Failures store={store} state={state} />
        {report && <Warnings report={report} onResume={store.resume} />}
      </div>
      {view && report ? (
        <>
          <Summary report={report} enabled={view.settings.enabled} busy={state.pending.length > 0} />
          <div className="diet-scope">
            <Segments label={t('scope.label')} options={scopes} value={scope} onChange={setScope} />
            <ClearOverrides store={store} view={view} />
          </div>
          <Options store={store} scope={scope} view={view} report={report} />
          <TrimNow store={store} report={report} />
        </>
      ) : (
        state.loadFailure === undefined && <p className="diet-muted">{t('loading')}</p>
      )}
    </>
  )
}

function Summary({ report, enabled, busy }: { report: Report; enabled: boolean; busy: boolean }) {
  const t = useText()
  const { saving, tokens } = report
  const sizes = { sent: compact(tokens.sent), stock: compact(tokens.stock) }
  const measured = enabled && saving !== null
  const idle = enabled ? 'summary.none' : 'summary.off'
  return (
    <div className="diet-summary">
      <h2>{measured ? <Saving share={saving} /> : t(idle)}</h2>
      <span className="diet-muted" role="status">
        {busy && t('saving')}
      </span>
      <p className="diet-muted">{measured ? t('summary.tokens', sizes) : t(`${idle}.hint`)}</p>
    </div>
  )
}

function Saving({ share }: { share: number }) {
  const t = useText()
  const [before, after] = t(costsMore(share) ? 'summary.extra' : 'summary.saved').split('{percent}')
  return (
    <>
      {before}
      <strong>{percent(share)}</strong>
      {after}
    </>
  )
}

function ClearOverrides({ store, view }: { store: Store; view: Omit<SettingsView, 'chosen'> }) {
  const t = useText()
  const names = Object.keys(view.overrides)
  if (names.length === 0) return null
  const patch = Object.fromEntries(names.map((name) => [name, null]))
  return (
    <button
      type="button"
      className="diet-link"
      title={t('override.clearHint', { names: names.join(', ') })}
      onClick={() => store.save({ scope: 'session', patch })}
    >
      {t('override.clear', { count: names.length })}
    </button>
  )
}

function TrimNow({ store, report }: { store: Store; report: Report }) {
  const t = useText()
  const ready = report.outlook.state === 'waiting'
  return (
    <div className="diet-row diet-trim-now">
      <p className="diet-muted" aria-live="polite">
        {describeOutlook(t, report.outlook)}
      </p>
      <button type="button" className="diet-button" aria-disabled={!ready} onClick={ready ? store.sweep : undefined}>
        {t('trimNow')}
      </button>
    </div>
  )
}
