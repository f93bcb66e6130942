// The level, the switches, the turns to keep and the timing, in one scope.

import { Fragment, useState } from 'react'
import type { Report, Rule, Settings, SettingsView } from '../../host/protocol'
import { useRemembered } from '../hooks'
import { rebuildCost } from '../parts/figures'
import { Icon } from '../parts/icon'
import { isRisky, masterSwitchRebuilds, type RiskyRule, RULES, ruleSwitchRebuilds, SWITCHES } from '../rules'
import { word } from '../sentences'
import type { Scope, Store } from '../store'
import { useText } from '../text'
import { Count, Segments } from './inputs'
import { Question } from './question'
import { SwitchRow } from './row'

const TURNS = ['keepHeadTurns', 'keepTailTurns'] as const
const LEVELS = ['careful', 'balanced', 'lean'] as const
const BY_LEVEL: string[] = [SWITCHES.thinking, SWITCHES.results]
const TIMINGS = ['auto', 'always'] as const

interface Props {
  store: Store
  scope: Scope
  view: SettingsView
  report: Report
}

export function Options({ store, scope, view, report }: Props) {
  const t = useText()
  const [asking, setAsking] = useState<RiskyRule>()
  const [isOpen, setOpen] = useRemembered('dsh-diet.rules.open')
  const settings = scope === 'session' ? view.settings : view.global
  const situation = { scope, settings, report }

  function set(name: keyof Settings, value: boolean | number | string) {
    store.save({ scope, patch: { [name]: value } })
  }

  function flip(rule: Rule, on: boolean) {
    if (on && isRisky(rule)) setAsking(rule)
    else set(SWITCHES[rule], on)
  }

  function answer(rule: RiskyRule, accepted: boolean) {
    setAsking(undefined)
    if (accepted) set(SWITCHES[rule], true)
  }

  function overrideTag(...names: string[]) {
    if (names.some((name) => name in view.overrides)) return <span className="diet-tag">{t(`override.${scope}`)}</span>
    const beatsLevel = names.some((name) => BY_LEVEL.includes(name) && view.chosen.includes(name))
    return beatsLevel && <span className="diet-tag">{t('override.level')}</span>
  }
  const pausedTag = (rule: Rule) =>
    report.paused.some((pause) => pause.rule === rule) && (
      <span className="diet-tag" data-tone="warning">
        {t(report.paused.some((it) => it.rule === rule && it.reason === 'provider') ? 'paused.byModel' : 'paused.tag')}
      </span>
    )
  const isPaused = (rule: Rule) => scope === 'session' && report.paused.some((pause) => pause.rule === rule)
  const running = RULES.filter((rule) => settings.enabled && settings[SWITCHES[rule]] && !isPaused(rule))
  const anyRebuilds = masterSwitchRebuilds(situation) || RULES.some((rule) => ruleSwitchRebuilds(rule, situation))
  const turns = TURNS.map((name) => (
    <Fragment key={name}>
      {t(`${name}.before`)}
      <Count label={t(`${name}.label`)} value={settings[name]} onChange={(count) => set(name, count)} />
    </Fragment>
  ))

  return (
    <>
      <div className="diet-choice">
        <div className="diet-row-title">
          {t('level.label')}
          {overrideTag('level')}
        </div>
        <Segments
          label={t('level.label')}
          options={LEVELS.map((value) => ({ value, label: t(`level.${value}`) }))}
          value={settings.level}
          onChange={(level) => set('level', level)}
        />
        <p className="diet-muted">{t(`level.${settings.level}.hint`)}</p>
      </div>
      <SwitchRow
        label={t('switch.master')}
        checked={settings.enabled}
        onChange={(on) => set('enabled', on)}
        tags={overrideTag('enabled')}
        rebuilds={masterSwitchRebuilds(situation)}
      >
        {scope === 'session' && settings.enabled && report.enabled ? word(report.model) : t('hint.master')}
      </SwitchRow>
      <button
        type="button"
        className="diet-all-toggle diet-rules-toggle"
        aria-expanded={isOpen}
        onClick={() => setOpen(!isOpen)}
      >
        <Icon name="chevron" />
        {t('rules.toggle', { on: running.length, all: RULES.length })}
      </button>
      <div hidden={!isOpen}>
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
              isIdle={isPaused(rule)}
            >
              {rule === 'middle' && turns}
              {t(`hint.${rule}`)}
            </SwitchRow>
          ))}
          <p className="diet-muted diet-legend">
            <Icon name="cache" />
            {t(anyRebuilds ? `rebuilds.${scope}` : 'rebuilds.none')}
            {anyRebuilds && scope === 'session' && rebuildCost(t, 'rebuilds.atMost', report.cachedTokens, report)}
          </p>
        </div>
        <div className="diet-choice">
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
      </div>
      {asking && (
        <Question
          title={t(`warning.${asking}.title`)}
          risk={t(`warning.${asking}.risk`)}
          note={t('warning.undo')}
          accept={t('warning.accept')}
          onAnswer={(accepted) => answer(asking, accepted)}
        />
      )}
    </>
  )
}
