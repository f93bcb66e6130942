// The button in the composer's tool row.

import { useRef, useState } from 'react'
import type { SlotProps } from '../dsh'
import { useStore } from '../hooks'
import { Icon } from '../parts/icon'
import { expectedSettings } from '../store'
import { costsMore, percent, type Text, useText } from '../text'
import { Panel } from './panel'
import { Popover } from './popover'

export function Control(props: SlotProps) {
  const t = useText()
  const { store, state } = useStore(props)
  const [open, setOpen] = useState(false)
  const button = useRef<HTMLButtonElement>(null)

  const off = expectedSettings(state)?.settings.enabled === false
  const status = off ? t('control.off') : describeSaving(t, state.report?.saving ?? null)
  const failed = (state.changeFailure ?? state.loadFailure) !== undefined
  const warned = state.report?.notices.length || state.report?.paused.some((pause) => pause.reason !== 'provider')
  const needsAttention = failed || Boolean(warned)
  const details = [status, needsAttention && t('control.attention')].filter(Boolean).join(t('listSeparator'))
  const name = details ? t('control.name', { details }) : 'Diet'

  function show() {
    store.refresh()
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
    </span>
  )
}

function describeSaving(t: Text, saving: number | null) {
  if (saving === null) return undefined
  return t(costsMore(saving) ? 'control.extra' : 'control.saved', { percent: percent(saving) })
}
