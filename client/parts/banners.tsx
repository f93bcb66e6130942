// What the user must not miss: failures, paused rules and the host's warnings.

import type { ReactNode } from 'react'
import type { Pause, Report } from '../../host/protocol'
import { word } from '../sentences'
import type { State, Store } from '../store'
import { useText } from '../text'
import { Icon, type IconName } from './icon'

interface BannerProps {
  tone: 'error' | 'warning'
  icon?: IconName
  action?: ReactNode
  children: ReactNode
}

export function Banner({ tone, icon = 'alert', action, children }: BannerProps) {
  return (
    <div className="diet-banner" data-tone={tone} role={tone === 'error' ? 'alert' : undefined}>
      <Icon name={icon} />
      <p>{children}</p>
      {action}
    </div>
  )
}

export function Failures({ store, state }: { store: Store; state: State }) {
  const t = useText()
  const retry = (
    <button type="button" className="diet-link" onClick={store.refresh}>
      {t('retry')}
    </button>
  )
  const dismiss = (
    <button type="button" className="diet-dismiss" aria-label={t('dismiss')} onClick={store.dismissFailure}>
      <Icon name="close" />
    </button>
  )
  if (state.changeFailure !== undefined) {
    return (
      <Banner tone="error" action={dismiss}>
        {t('failure.change', { reason: state.changeFailure })}
      </Banner>
    )
  }
  if (state.unconfirmed) {
    return (
      <Banner tone="error" action={state.unconfirmed === 'lost' && dismiss}>
        {t(`failure.${state.unconfirmed}`)}
      </Banner>
    )
  }
  if (state.loadFailure === undefined) return null
  return (
    <Banner tone="error" action={retry}>
      {t('failure.load', { reason: state.loadFailure })}
    </Banner>
  )
}

/** What a model rules out is no fault, and the line on the model says it. */
export const isWorthAWarning = (reason: Pause['reason']): reason is Exclude<Pause['reason'], 'provider'> =>
  reason !== 'provider'

const BY_WATCHDOG: Pause['reason'][] = ['refused', 'emptyReplies', 'thinkingShrank']

export function Warnings({ report, onResume }: { report: Report; onResume?: () => void }) {
  const t = useText()
  const reasons = [...new Set(report.paused.map((pause) => pause.reason))].filter(isWorthAWarning)
  const rulesPausedBy = (reason: Pause['reason']) =>
    report.paused.filter((pause) => pause.reason === reason).map((pause) => t(`rule.${pause.rule}`))
  const resume = onResume && (
    <button type="button" className="diet-link" onClick={onResume}>
      {t('paused.resume')}
    </button>
  )
  return (
    <>
      {reasons.map((reason) => (
        <Banner key={reason} tone="warning" icon="pause" action={BY_WATCHDOG.includes(reason) && resume}>
          <strong>{t('paused.rules', { rules: rulesPausedBy(reason).join(t('listSeparator')) })}</strong>
          {t(`paused.${reason}`)}
        </Banner>
      ))}
      {[...new Set(report.warnings.map(word))].map((warning) => (
        <Banner key={warning} tone="warning">
          {warning}
        </Banner>
      ))}
    </>
  )
}
