// The rules as the UI presents them: their order, their switches, and which changes cost the cache.

import type { Report, Rule, Settings } from '../host/protocol'
import type { Scope } from './store'

export const SWITCHES = {
  output: 'trimOutput',
  repeats: 'dedupeReads',
  thinking: 'stripThink',
  results: 'stripOldResults',
  terminal: 'stripTerminal',
  middle: 'stripMiddle',
} as const satisfies Record<Rule, keyof Settings>

export const RULES = Object.keys(SWITCHES) as Rule[]

/** The rules that ask before they are turned on. */
export type RiskyRule = 'terminal' | 'middle'
export const isRisky = (rule: Rule): rule is RiskyRule => rule === 'terminal' || rule === 'middle'

export interface Situation {
  scope: Scope
  /** The values that the switches show. */
  settings: Settings
  report: Report
}

export function ruleSwitchRebuilds(rule: Rule, situation: Situation) {
  const { settings } = situation
  return settings.enabled && changesHistory(rule, !settings[SWITCHES[rule]], situation)
}

export function masterSwitchRebuilds(situation: Situation) {
  const { settings } = situation
  return RULES.some((rule) => settings[SWITCHES[rule]] && changesHistory(rule, !settings.enabled, situation))
}

function changesHistory(rule: Rule, turningOn: boolean, { scope, settings, report }: Situation) {
  if (rule === 'output') return false
  // We have no figures for the other sessions, so a change for all of them assumes the worst.
  const global = scope === 'global'
  if (report.rulesInHistory.includes(rule)) return true
  if (!turningOn) return global
  return (global || report.cachedTokens > 0) && rule !== 'repeats' && settings.timing === 'always'
}
