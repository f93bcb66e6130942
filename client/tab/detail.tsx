// One item's original beside what the model got, and the way to undo the trim.

import { type ReactNode, useCallback, useId, useMemo, useRef, useState } from 'react'
import type { Item, ItemDetail, Report } from '../../host/protocol'
import { api } from '../api'
import { useAnswer } from '../hooks'
import { Banner } from '../parts/banners'
import { rebuildCost } from '../parts/figures'
import type { Store } from '../store'
import { exact, useText } from '../text'
import { blocksOf, hitsIn, type Piece } from './removed'

interface Props {
  store: Store
  item: Item
  query: string
  report: Report
  onShown: (comparison: HTMLElement | null) => void
}

export function Detail({ store, item, query, report, onShown }: Props) {
  const t = useText()
  const load = useCallback(() => api.item(store.sessionId, item.id, query), [store, item.id, query])
  // What the model got can change with each request.
  const version = `${item.pinned} ${item.isPurged} ${item.isCompacted} ${report.requests}`
  const { value: detail, failure } = useAnswer(load, version)
  const note = noteOf(item)
  return (
    <div className="diet-detail">
      {note && <p className="diet-muted">{t(note)}</p>}
      {item.isPurged && <Banner tone="warning">{t('item.purgedNote')}</Banner>}
      {item.canPin && <Pin store={store} item={item} report={report} />}
      {failure !== undefined && <Banner tone="error">{t('failure.load', { reason: failure })}</Banner>}
      {detail && <Comparison detail={detail} item={item} query={query} onShown={onShown} />}
      {detail?.file && <Path file={detail.file} />}
      {!detail && failure === undefined && <p className="diet-empty">{t('loading')}</p>}
    </div>
  )
}

function noteOf({ rule, isCompacted, isPurged, pinned, wasCut }: Item) {
  if (isCompacted) return pinned ? 'item.compactedPinNote' : 'item.compactedNote'
  if (rule === 'output' && !wasCut) return 'item.wasCleaned'
  return wasCut && !isPurged ? 'item.wasCut' : undefined
}

function Pin({ store, item: { id, pinned, wasCut, rebuildTokens }, report }: Pick<Props, 'store' | 'item' | 'report'>) {
  const t = useText()
  const [wasPressed, setPressed] = useState(false)
  const { changeFailure } = store.getState()
  function press() {
    setPressed(true)
    store.pin(id, !pinned)
  }
  const action = pinned ? 'release' : wasCut ? 'pinAsCut' : 'pin'
  return (
    <div className="diet-pin">
      <button type="button" className="diet-button" onClick={press}>
        {t(`item.${action}`)}
      </button>
      <p className="diet-muted">
        {rebuildCost(t, 'rebuilds.about', pinned ? 0 : rebuildTokens, report)}
        {t(`item.${action}Hint`)}
      </p>
      {wasPressed && changeFailure !== undefined && (
        <Banner tone="error">{t('failure.change', { reason: changeFailure })}</Banner>
      )}
    </div>
  )
}

function Comparison({
  detail,
  item,
  query,
  onShown,
}: { detail: ItemDetail } & Pick<Props, 'item' | 'query' | 'onShown'>) {
  const t = useText()
  const { original, sent, removed, clipped, firstLine } = detail
  const hits = useMemo(() => hitsIn(original, query, firstLine), [original, query, firstLine])
  const blocks = useMemo(
    () =>
      blocksOf(
        original,
        removed,
        hits.map(({ span }) => span),
      ),
    [original, removed, hits],
  )
  const [steps, setSteps] = useState(0)
  const current = hits[steps % hits.length]
  const nextHit = current && (
    <button type="button" className="diet-link" onClick={() => setSteps(steps + 1)}>
      {t('item.hit', { number: (steps % hits.length) + 1, count: hits.length, line: exact(current.line) })}
    </button>
  )
  const legend = removed.length > 0 && <span data-key="removed">{t('item.removed')}</span>
  const title = clipped ? t('item.originalClipped', { line: exact(firstLine) }) : t('item.original')
  return (
    <div ref={onShown} className="diet-panes">
      {original && (
        <Pane
          title={title}
          legend={
            <>
              {nextHit}
              {legend}
            </>
          }
        >
          {blocks.map(({ start, lines, pieces }) => (
            <span key={start} style={{ containIntrinsicHeight: `auto ${lines}lh` }}>
              {pieces.map((piece) => (
                <Text key={piece.start} {...piece} isCurrent={piece.start === current?.span[0]} />
              ))}
            </span>
          ))}
        </Pane>
      )}
      {!item.isCompacted && (
        <Pane title={t('item.sent')}>
          <span>{sent || <i>{t('item.nothingSent')}</i>}</span>
        </Pane>
      )}
    </div>
  )
}

/** Scrolls the pane alone: `scrollIntoView` would move the page too. */
function center(mark: HTMLElement | null) {
  const pane = mark?.closest('section')
  if (!mark || !pane) return
  const scroll = () => {
    pane.scrollTop += mark.getBoundingClientRect().top - pane.getBoundingClientRect().top - pane.clientHeight / 2
  }
  scroll()
  // The blocks around it get their real height only once they are in view.
  requestAnimationFrame(() => requestAnimationFrame(scroll))
}

function Text({ text, removed, found, isCurrent }: Piece & { isCurrent: boolean }) {
  return <span data-removed={removed}>{found ? <mark ref={isCurrent ? center : undefined}>{text}</mark> : text}</span>
}

function Path({ file }: { file: string }) {
  const t = useText()
  const path = useRef<HTMLElement>(null)
  const [isCopied, setCopied] = useState(false)
  async function copy() {
    // A page that is not served securely has no clipboard, and then the user can copy the selection.
    if (path.current) getSelection()?.selectAllChildren(path.current)
    setCopied(
      await navigator.clipboard?.writeText(file).then(
        () => true,
        () => false,
      ),
    )
  }
  return (
    <p className="diet-muted">
      {t('item.file')} <code ref={path}>{file}</code>{' '}
      <button type="button" className="diet-link" onClick={copy}>
        {t(isCopied ? 'item.copied' : 'item.copy')}
      </button>
    </p>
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
