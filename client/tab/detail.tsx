// One item's original beside what the model got, and the way to undo the trim.

import { type ReactNode, useCallback, useId, useMemo, useState } from 'react'
import type { Item, ItemDetail } from '../../host/protocol'
import { api, reasonOf } from '../api'
import { useAnswer } from '../hooks'
import { Banner } from '../parts/banners'
import type { Store } from '../store'
import { useText } from '../text'
import { markRemoved } from './removed'

interface Props {
  store: Store
  item: Item
  /** What the model got can change with each request. */
  requests: number
  onShown: (comparison: HTMLElement | null) => void
}

export function Detail({ store, item, requests, onShown }: Props) {
  const t = useText()
  const load = useCallback(() => api.item(store.sessionId, item.id), [store, item.id])
  const { value: detail, failure } = useAnswer(load, `${item.pinned} ${requests}`)
  return (
    <div className="diet-detail">
      {item.canPin ? <Pin store={store} item={item} /> : <p className="diet-muted">{t('item.cannotPin')}</p>}
      {failure !== undefined && <Banner tone="error">{t('failure.load', { reason: failure })}</Banner>}
      {detail && <Comparison {...detail} onShown={onShown} />}
      {!detail && failure === undefined && <p className="diet-empty">{t('loading')}</p>}
    </div>
  )
}

function Pin({ store, item }: { store: Store; item: Item }) {
  const t = useText()
  const [failure, setFailure] = useState<string>()

  function toggle() {
    setFailure(undefined)
    const request = { id: item.id, pinned: !item.pinned }
    api.pin(store.sessionId, request).then(store.refresh, (error) => setFailure(reasonOf(error)))
  }

  return (
    <>
      <div className="diet-pin">
        <button type="button" className="diet-button" onClick={toggle}>
          {t(item.pinned ? 'item.release' : 'item.pin')}
        </button>
        <p className="diet-muted">{t(item.pinned ? 'item.releaseHint' : 'item.pinHint')}</p>
      </div>
      {failure !== undefined && <Banner tone="error">{t('failure.change', { reason: failure })}</Banner>}
    </>
  )
}

function Comparison({ original, sent, file, clipped, onShown }: ItemDetail & Pick<Props, 'onShown'>) {
  const t = useText()
  const blocks = useMemo(() => markRemoved(original, sent), [original, sent])
  const legend = blocks.some((block) => block.removed) && <span data-key="removed">{t('item.removed')}</span>
  return (
    <>
      <div ref={onShown} className="diet-panes">
        <Pane title={t(clipped ? 'item.originalClipped' : 'item.original')} legend={legend}>
          {blocks.map(({ firstLine, lines, removed }) => (
            <span key={firstLine} data-removed={removed} style={{ containIntrinsicHeight: `auto ${lines.length}lh` }}>
              {lines.join('')}
            </span>
          ))}
        </Pane>
        <Pane title={t('item.sent')}>
          <span>{sent || <i>{t('item.nothingSent')}</i>}</span>
        </Pane>
      </div>
      {file && (
        <p className="diet-muted">
          {t('item.file')} <code>{file}</code>
        </p>
      )}
    </>
  )
}

function Pane({ title, legend, children }: { title: string; legend?: ReactNode; children: ReactNode }) {
  const id = useId()
  return (
    <div className="diet-pane">
      <div className="diet-heading">
        <h3 id={id}>{title}</h3>
        {legend}
      </div>
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard must be able to scroll it */}
      <section aria-labelledby={id} tabIndex={0}>
        <pre>{children}</pre>
      </section>
    </div>
  )
}
