// Our own controls on DSH's theme tokens: DSH asks plugins not to depend on its primitives.

import { type KeyboardEvent, useId, useState } from 'react'

interface SwitchProps {
  id: string
  describedBy: string
  checked: boolean
  onChange: (checked: boolean) => void
}

export function Switch({ id, describedBy, checked, onChange }: SwitchProps) {
  return (
    <button
      id={id}
      type="button"
      className="diet-switch"
      role="switch"
      aria-checked={checked}
      aria-describedby={describedBy}
      onClick={() => onChange(!checked)}
    />
  )
}

interface SegmentsProps<Value> {
  label: string
  options: { value: Value; label: string }[]
  value: Value
  onChange: (value: Value) => void
}

export function Segments<Value extends string>({ label, options, value, onChange }: SegmentsProps<Value>) {
  const name = useId()
  return (
    <div className="diet-segments" role="radiogroup" aria-label={label}>
      {options.map((option) => (
        <label key={option.value}>
          <input type="radio" name={name} checked={option.value === value} onChange={() => onChange(option.value)} />
          {option.label}
        </label>
      ))}
    </div>
  )
}

interface CountProps {
  label: string
  value: number
  onChange: (value: number) => void
}

/** Saves on Enter or on leaving the field, so that typing 15 never saves 1. Escape cancels. Less than 1 counts as 1. */
export function Count({ label, value, onChange }: CountProps) {
  const [draft, setDraft] = useState<string>()

  function commit() {
    setDraft(undefined)
    const typed = Math.max(1, Number(draft))
    if (draft && typed !== value) onChange(typed)
  }

  function handleKey(event: KeyboardEvent) {
    if (event.key === 'Enter') commit()
    if (event.key !== 'Escape' || draft === undefined) return
    event.stopPropagation()
    setDraft(undefined)
  }

  return (
    <input
      className="diet-count"
      type="number"
      min={1}
      aria-label={label}
      value={draft ?? Math.max(1, value)}
      onChange={(event) => setDraft(event.target.value)}
      onBlur={commit}
      onKeyDown={handleKey}
    />
  )
}
