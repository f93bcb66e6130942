// The switches, the turns to keep and the timing, in one scope.

import { Fragment, useState } from 'react'
import type { Report, Rule, Settings, SettingsView } from '../../host/protocol'
import { Icon } from '../parts/icon'
import { isRisky, masterSwitchRebuilds, type RiskyRule, RULES, ruleSwitchRebuilds, SWITCHES } from '../rules'
import type { Scope, Store } from '../store'
import { useText } from '../text'
import { Count, Segments } from './inputs'
import { SwitchRow } from './row'
import { Warning } from './warning'

const TURNS = ['keepHeadTurns', 'keepTailTurns'] as const
const TIMINGS = ['auto', 'always'] as const

interface Props {
  store: Store
  scope: Scope
  view: Omit<SettingsView, 'chosen'>
  report: Report
}

export function Options({ store, scope, view, report }: Props) {
  const t = useText()
  const [asking, setAsking] = useState<RiskyRule>()
  const settings = scope === 'session' ? view.settings : view.global
  const situation = { scope, settings, report }

  function set(name: keyof Settings, value: boolean | number | string) {
    // A session that goes back to the common value follows it again.
    const follows = scope === 'session' && value === view.global[name]
    store.save({ scope, patch: { [name]: follows ? null : value } })
  }

  function flip(rule: Rule, on: boolean) {
    if (on && isRisky(rule)) setAsking(rule)
    else set(SWITCHES[rule], on)
  }

  function answer(rule: RiskyRule, accepted: boolean) {
    setAsking(undefined)
    if (accepted) set(SWITCHES[rule], true)
  }

  const overrideTag = (...names: string[]) =>
    names.some((name) => name in view.overrides) && <span className="diet-tag">{t(`override.${scope}`)}</span>
  const pausedTag = (rule: Rule) =>
    report.paused.some((pause) => pause.rule === rule) && (
      <span className="diet-tag" data-tone="warning">
        {t('paused.tag')}
      </span>
    )
  const anyRebuilds = masterSwitchRebuilds(situation) || RULES.some((rule) => ruleSwitchRebuilds(rule, situation))
  const turns = TURNS.map((name) => (
    <Fragment key={name}>
      {t(`${name}.before`)}
      <Count label={t(`${name}.label`)} value={settings[name]} onChange={(count) => set(name, count)} />
    </Fragment>
  ))

  return (
    <>
      <SwitchRow
        label={t('switch.master')}
        checked={settings.enabled}
        onChange={(on) => set('enabled', on)}
        tags={overrideTag('enabled')}
        rebuilds={masterSwitchRebuilds(situation)}
      >
        {t('hint.master')}
      </SwitchRow>
      <div className="diet-rules" data-idle={!settings.enabled}>
        {RULES.map((rule) => (
          <SwitchRow
            key={rule}
            label={t(`switch.${rule}`)}
            checked={settings[SWITCHES[rule]]}
            onChange={(on) => flip(rule, on)}
            tags={
              <>
                {overrideTag(SWITCHES[rule], ...(rule === 'middle' ? TURNS : []))}
                {pausedTag(rule)}
              </>
            }
            rebuilds={ruleSwitchRebuilds(rule, situation)}
          >
            {rule === 'middle' && turns}
            {t(`hint.${rule}`)}
          </SwitchRow>
        ))}
        <p className="diet-muted diet-legend">
          <Icon name="cache" />
          {t(anyRebuilds ? `rebuilds.${scope}` : 'rebuilds.none')}
        </p>
      </div>
      <div className="diet-timing">
        <div className="diet-row-title">
          {t('timing.label')}
          {overrideTag('timing')}
        </div>
        <Segments
          label={t('timing.label')}
          options={TIMINGS.map((value) => ({ value, label: t(`timing.${value}`) }))}
          value={settings.timing}
          onChange={(timing) => set('timing', timing)}
        />
        <p className="diet-muted">{t(`timing.${settings.timing}.hint`)}</p>
      </div>
      {asking && <Warning rule={asking} onAnswer={(accepted) => answer(asking, accepted)} />}
    </>
  )
}
