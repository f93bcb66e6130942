// Words and numbers as the user reads them.

import { createContext, useContext } from 'react'
import en from '../locale/en.json'
import type { Translate } from './dsh'

export type TextKey = keyof typeof en.ui
export type Text = (key: TextKey, values?: Record<string, string | number>) => string

export const TextContext = createContext<{ translate: Translate }>({ translate: (key) => key })

/** Translates a key. With a `count` of 1, the key's `.one` form is used where there is one. */
export function useText(): Text {
  const { translate } = useContext(TextContext)
  return (key, values) => {
    const singular = `${key}.one`
    const count = values?.count
    if (typeof count !== 'number') return translate(key, values)
    return translate(count === 1 && singular in en.ui ? singular : key, { ...values, count: exact(count) })
  }
}

// DSH writes 12.3K in every language.
export const compact = new Intl.NumberFormat('en', { notation: 'compact', maximumFractionDigits: 1 }).format
export const exact = new Intl.NumberFormat('en', { maximumFractionDigits: 0 }).format

export function percent(share: number) {
  const rounded = Math.round(Math.abs(share) * 100)
  return rounded === 0 && Math.abs(share) > 1e-9 ? '<1%' : `${rounded}%`
}

/** As in `2026-12-26 14:05`, by the reader's clock. */
export const dateTime = (time: number) => new Date(time).toLocaleString('sv').slice(0, 16)
