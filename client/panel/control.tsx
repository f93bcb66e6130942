// The button in the composer's tool row.

import { useRef, useState } from 'react'
import type { Report } from '../../host/protocol'
import type { SlotProps } from '../dsh'
import { useCover, usePolling, useStore } from '../hooks'
import { isWorthAWarning } from '../parts/banners'
import { amountOf } from '../parts/figures'
import { Icon } from '../parts/icon'
import type { State } from '../store'
import { percent, type Text, useText } from '../text'
import { Echo } from './echo'
import { useNewSession } from './new-session'
import { Panel } from './panel'
import { Popover } from './popover'

export function Control(props: SlotProps) {
  const t = useText()
  const { store, state } = useStore(props)
  const [open, setOpen] = useState(false)
  const button = useRef<HTMLButtonElement>(null)
  usePolling(store)
  useCover(store, 'newSession', useNewSession(props, store))

  const off = state.saved?.settings.enabled === false
  const status = describe(t, state)
  const failed = (state.changeFailure ?? state.loadFailure ?? state.unconfirmed) !== undefined
  const warned = state.report?.warnings.length || state.report?.paused.some(({ reason }) => isWorthAWarning(reason))
  const needsAttention = failed || Boolean(warned)
  const details = [status, needsAttention && t('control.attention')].filter(Boolean).join(t('listSeparator'))
  const name = details ? t('control.name', { details }) : 'Diet'

  function show() {
    store.refresh()
    store.dismissEcho()
    setOpen(true)
  }

  function hide() {
    button.current?.focus()
    setOpen(false)
  }

  return (
    <span className="diet diet-anchor">
      <button
        ref={button}
        type="button"
        className="diet-control"
        aria-label={name}
        title={name}
        aria-haspopup="dialog"
        aria-expanded={open}
        onClick={open ? hide : show}
      >
        <Icon name={off ? 'leafOff' : 'leaf'} />
        <span className="diet-control-label">{status ?? 'Diet'}</span>
        {needsAttention && <span className="diet-attention" />}
      </button>
      {open && (
        <Popover anchor={button} label="Diet" onClose={hide}>
          <Panel store={store} state={state} />
        </Popover>
      )}
      {state.echo && <Echo key={state.echo.serial} store={store} outcome={state.echo.outcome} anchor={button} />}
    </span>
  )
}

/** Only what DSH has confirmed. */
function describe(t: Text, { saved, report, unconfirmed }: State) {
  if (unconfirmed) return t('control.unconfirmed')
  if (saved?.settings.enabled === false) return t('control.off')
  return report && describeSaving(t, report)
}

function describeSaving(t: Text, report: Report) {
  if (report.totals.inputShare === null) return undefined
  const amount = amountOf(report)
  const size = amount ? `${amount} · ${percent(report.totals.inputShare)}` : percent(report.totals.inputShare)
  return t(report.totals.isLoss ? 'control.extra' : 'control.saved', { size })
}
