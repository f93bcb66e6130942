// What the overview's sections share.

import { hasPrice, money } from '../../host/forecast/money.js'
import type { Totals } from '../../host/protocol'
import { Banner } from '../parts/banners'
import { compact, dateTime, percent, type Text, useText } from '../text'
import { canOpen, isArchived, openSession, titleOf } from './navigation'

export const savedTokens = ({ tokens }: Totals) => tokens.stock - tokens.sent

export const shareText = (share: number | null) =>
  share === null ? '–' : `${share < -1e-9 ? '-' : ''}${percent(share)}`

/** In tokens where its requests have no price. With no request at all, `inMoney` decides. */
export function savedText(t: Text, totals: Totals, inMoney: boolean) {
  if (totals.requests > 0 ? hasPrice(totals) : inMoney) return money(totals.saved, totals.currency)
  return t('overview.tokens', { tokens: compact(savedTokens(totals)) })
}

export function sharesText(t: Text, { inputShare, billShare }: Totals) {
  if (inputShare === null) return t('overview.noRequests')
  const shares = { input: shareText(inputShare), bill: shareText(billShare) }
  return t(billShare === null ? 'overview.inputShare' : 'overview.shares', shares)
}

export function Notes({ notes }: { notes: string[] }) {
  return (
    <ul className="diet-muted">
      {notes.map((note) => (
        <li key={note}>{note}</li>
      ))}
    </ul>
  )
}

export function LoadFailure({ failure, onRetry }: { failure?: string; onRetry: () => void }) {
  const t = useText()
  if (failure === undefined) return null
  const retry = (
    <button type="button" className="diet-link" onClick={onRetry}>
      {t('retry')}
    </button>
  )
  return (
    <Banner tone="error" action={retry}>
      {t('failure.load', { reason: failure })}
    </Banner>
  )
}

interface RowProps {
  id: string
  /** Its name where DSH's list has none. */
  name: string
  workspace?: string
  isFork?: boolean
  /** 0 where it is not known. */
  lastTime?: number
  totals: Totals
  onLeave: () => void
}

export function SessionRow({ id, name, workspace, isFork, lastTime, totals, onLeave }: RowProps) {
  const t = useText()
  const title = titleOf(id) || name
  const marks = [lastTime && dateTime(lastTime), isFork && t('overview.fork'), isArchived(id) && t('overview.archived')]
  const note = [...marks, workspace].filter(Boolean).join(' · ')
  function go() {
    onLeave()
    openSession(id)
  }
  return (
    <div className="diet-all-row" tabIndex={-1}>
      {canOpen(id) ? (
        <button type="button" className="diet-link" onClick={go}>
          <bdi>{title}</bdi>
        </button>
      ) : (
        <bdi>{title}</bdi>
      )}
      <b>{savedText(t, totals, true)}</b>
      <bdi className="diet-muted">{note}</bdi>
      <span className="diet-muted">{sharesText(t, totals)}</span>
    </div>
  )
}
