// Every trimmed item, newest first. Only the rows in view exist, so the list's length costs nothing.

import { defaultRangeExtractor, type Range, useVirtualizer } from '@tanstack/react-virtual'
import { memo, useCallback, useMemo, useRef, useState } from 'react'
import type { Item, Report, Rule } from '../../host/protocol'
import { api } from '../api'
import { useAnswer, useSettled } from '../hooks'
import { Banner } from '../parts/banners'
import { Icon } from '../parts/icon'
import { RULES } from '../rules'
import type { Store } from '../store'
import { compact, exact, useText } from '../text'
import { Detail } from './detail'

const ROW_HEIGHT = 41
const BATCH = 12
const TYPING_PAUSE_MS = 200

interface Props {
  store: Store
  report: Report
  scroller: HTMLElement | null
}

const isOf = (rule: Rule, item: Item) => item.rule === rule || (rule === 'output' && item.wasCut)

export function Items({ store, report, scroller }: Props) {
  const t = useText()
  const [typed, setTyped] = useState('')
  const query = useSettled(typed.trim(), TYPING_PAUSE_MS)
  const load = useCallback(() => api.items(store.sessionId, query), [store, query])
  const { value, failure } = useAnswer(load, report)
  const [rule, setRule] = useState<Rule | ''>('')
  const items = useMemo(() => value?.items.filter((item) => !rule || isOf(rule, item)).toReversed(), [value, rule])
  const countOf = (rule: Rule) => exact(value?.items.filter((item) => isOf(rule, item)).length ?? 0)
  const nothing = query ? t('items.noMatch', { query }) : t(rule ? 'items.noneOfRule' : 'items.empty')

  return (
    <div className="diet-items">
      <div className="diet-heading">
        <h2>
          {t('items.title')} <span aria-live="polite">{items && exact(items.length)}</span>
        </h2>
        <select
          aria-label={t('items.filter')}
          value={rule}
          onChange={({ target }) => setRule(target.value as Rule | '')}
        >
          <option value="">{t('items.allRules')}</option>
          {RULES.map((rule) => (
            <option key={rule} value={rule}>
              {t(`rule.${rule}`)} ({countOf(rule)})
            </option>
          ))}
        </select>
        <label className="diet-search">
          <Icon name="search" />
          <input
            type="search"
            aria-label={t('items.search')}
            placeholder={t('items.search')}
            value={typed}
            onChange={(event) => setTyped(event.target.value)}
          />
        </label>
      </div>
      {failure !== undefined && <Banner tone="error">{t('failure.load', { reason: failure })}</Banner>}
      {items?.length === 0 && <p className="diet-empty">{nothing}</p>}
      {items && <List store={store} report={report} scroller={scroller} items={items} query={query} />}
    </div>
  )
}

/** Each change to the rows makes the browser restyle much of DSH's page, so they come and go a batch at a time. */
function inBatches(range: Range) {
  const startIndex = range.startIndex - (range.startIndex % BATCH)
  const batches = Math.ceil((range.endIndex - range.startIndex) / BATCH) + 1
  return defaultRangeExtractor({ ...range, startIndex, endIndex: startIndex + batches * BATCH })
}

function List({ store, report, scroller, items, query }: Props & { items: Item[]; query: string }) {
  const [openId, setOpenId] = useState<string>()
  const list = useRef<HTMLUListElement>(null)
  const justOpened = useRef(false)
  const offset = list.current?.offsetTop ?? 0
  const rows = useVirtualizer({
    count: items.length,
    getScrollElement: () => scroller,
    getItemKey: useCallback((index: number) => items[index]?.id ?? index, [items]),
    estimateSize: () => ROW_HEIGHT,
    initialOffset: scroller?.scrollTop,
    scrollMargin: offset,
    rangeExtractor: inBatches,
    overscan: 6,
  })

  const toggle = useCallback((id: string) => {
    justOpened.current = true
    setOpenId((current) => (current === id ? undefined : id))
  }, [])

  // Only after a click: an open item is also drawn anew each time that it scrolls back into range.
  const reveal = useCallback((comparison: HTMLElement | null) => {
    if (!comparison || !justOpened.current) return
    justOpened.current = false
    // The list grows only once it has measured the row, and until then there may be no room to scroll.
    const scroll = () => comparison.closest('li')?.scrollIntoView({ block: 'nearest' })
    requestAnimationFrame(() => requestAnimationFrame(() => setTimeout(scroll)))
  }, [])

  return (
    <ul ref={list} className="diet-list" style={{ height: rows.getTotalSize() }}>
      {rows.getVirtualItems().map(({ index, start }) => {
        const item = items[index]
        if (!item) return null
        const open = item.id === openId
        return (
          <li
            key={item.id}
            ref={rows.measureElement}
            data-index={index}
            aria-posinset={index + 1}
            aria-setsize={items.length}
            style={{ top: start - offset }}
          >
            <Row item={item} open={open} onToggle={toggle} />
            {open && <Detail store={store} item={item} query={query} report={report} onShown={reveal} />}
          </li>
        )
      })}
    </ul>
  )
}

function tagOf({ isCompacted, isPurged, pinned, wasCut }: Item) {
  if (isCompacted) return pinned ? 'item.compactedPin' : 'item.compacted'
  if (pinned) return wasCut ? 'item.pinnedAsCut' : 'item.pinned'
  return isPurged ? 'item.purged' : undefined
}

const Row = memo(({ item, open, onToggle }: { item: Item; open: boolean; onToggle: (id: string) => void }) => {
  const t = useText()
  const change = t('tokens.change', { before: compact(item.tokensBefore), after: compact(item.tokensAfter) })
  const tag = tagOf(item)
  return (
    <button type="button" className="diet-item" aria-expanded={open} onClick={() => onToggle(item.id)}>
      <Icon name="chevron" />
      <span className="diet-item-rule">{t(`rule.${item.rule}`)}</span>
      <span className="diet-item-label">
        {item.tool && <b>{item.tool}</b>} {item.label}
      </span>
      <span className="diet-item-place">{t('item.place', { turn: item.turn, step: item.step })}</span>
      <span className="diet-item-size">{tag ? <span className="diet-tag">{t(tag)}</span> : change}</span>
    </button>
  )
})
