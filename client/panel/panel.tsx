// The panel: the saving, then the level and the switches, for this session or for all of them.

import { useState } from 'react'
import type { Report, SettingsView } from '../../host/protocol'
import { OverviewButton } from '../overview'
import { Failures, Warnings } from '../parts/banners'
import { amountOf, describeOutlook, offHint, sharesOf } from '../parts/figures'
import { Icon } from '../parts/icon'
import { word } from '../sentences'
import { expectedSettings, type Scope, type State, type Store } from '../store'
import { compact, percent, useText } from '../text'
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
          <Summary store={store} report={report} busy={state.pending.length > 0} />
          <Options store={store} scope={scope} view={view} report={report} />
          <footer className="diet-panel-footer">
            <Icon name="chevron" />
            <TrimNow store={store} report={report} busy={state.pending.length > 0} />
            <div className="diet-scope">
              <span className="diet-muted">{t('scope.label')}</span>
              <Segments label={t('scope.label')} options={scopes} value={scope} onChange={setScope} />
              <ClearOverrides store={store} view={view} />
            </div>
          </footer>
        </>
      ) : (
        state.loadFailure === undefined && <p className="diet-muted">{t('loading')}</p>
      )}
    </>
  )
}

interface PartProps {
  store: Store
  report: Report
  /** An edit is on its way. */
  busy: boolean
}

function Summary({ store, report, busy }: PartProps) {
  const t = useText()
  const { enabled, totals } = report
  const { inputShare: saving, tokens } = totals
  const measured = enabled && saving !== null
  const sizes = { sent: compact(tokens.sent), stock: compact(tokens.stock) }
  const notes = measured
    ? [
        amountOf(report) && sharesOf(t, report),
        t('summary.tokens', sizes),
        totals.isLoss && t('summary.whyExtra'),
        ...totals.caveats.map(word),
      ]
    : [enabled ? t('summary.none.hint') : offHint(t, report)]
  return (
    <div className="diet-summary">
      <h2>{measured ? <Saving report={report} share={saving} /> : t(enabled ? 'summary.none' : 'summary.off')}</h2>
      <div className="diet-muted">
        <span role="status">{busy && t('saving')}</span>
        <OverviewButton sessionId={store.sessionId} />
      </div>
      {notes.map(
        (note) =>
          note && (
            <p key={note} className="diet-muted">
              {note}
            </p>
          ),
      )}
    </div>
  )
}

function Saving({ report, share }: { report: Report; share: number }) {
  const t = useText()
  const amount = amountOf(report)
  const key = `summary.${report.totals.isLoss ? 'extra' : 'saved'}.${amount ? 'money' : 'share'}` as const
  const [before, after] = t(key).split('{size}')
  return (
    <>
      {before}
      <strong>{amount ?? percent(share)}</strong>
      {after}
    </>
  )
}

function ClearOverrides({ store, view }: { store: Store; view: SettingsView }) {
  const t = useText()
  const names = Object.keys(view.overrides)
  if (names.length === 0) return null
  const patch = Object.fromEntries(names.map((name) => [name, null]))
  return (
    <button
      type="button"
      className="diet-link"
      title={t('override.clearHint')}
      onClick={() => store.save({ scope: 'session', patch })}
    >
      {t('override.clear', { count: names.length })}
    </button>
  )
}

function TrimNow({ store, report, busy }: PartProps) {
  const t = useText()
  // The press that leaves a field saves its count, which may be what makes a sweep possible.
  const ready = busy || report.outlook.state === 'waiting'
  return (
    <div className="diet-row diet-trim-now">
      <p className="diet-muted" aria-live="polite">
        {describeOutlook(t, report)}
      </p>
      <button type="button" className="diet-button" aria-disabled={!ready} onClick={ready ? store.sweep : undefined}>
        {t('trimNow')}
      </button>
    </div>
  )
}
