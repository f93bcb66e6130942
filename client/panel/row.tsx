// One switch of the panel, with everything that the user should know before flipping it.

import { type ReactNode, useId } from 'react'
import { Icon } from '../parts/icon'
import { useText } from '../text'
import { Switch } from './inputs'

interface Props {
  label: string
  checked: boolean
  onChange: (checked: boolean) => void
  /** Short marks beside the label, such as "Paused". */
  tags: ReactNode
  rebuilds: boolean
  /** It is on, and does nothing in this session. */
  isIdle?: boolean
  children: ReactNode
}

export function SwitchRow({ label, checked, onChange, tags, rebuilds, isIdle, children }: Props) {
  const t = useText()
  const id = useId()
  return (
    <div className="diet-row" data-idle={isIdle}>
      <div>
        <div className="diet-row-title">
          <label htmlFor={id}>{label}</label>
          <span id={`${id}-tags`}>{tags}</span>
        </div>
        <div id={`${id}-hint`} className="diet-muted">
          {children}
        </div>
      </div>
      {rebuilds && (
        <span id={`${id}-cache`} role="img" aria-label={t('rebuilds.mark')} title={t('rebuilds.mark')}>
          <Icon name="cache" />
        </span>
      )}
      <Switch id={id} describedBy={`${id}-tags ${id}-hint ${id}-cache`} checked={checked} onChange={onChange} />
    </div>
  )
}
