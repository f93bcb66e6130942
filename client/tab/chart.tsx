// Tokens per request, stock against sent. The plot is a stretched 100 by 100 SVG, so it needs no measuring.

import { type PointerEvent, useState } from 'react'
import type { Report } from '../../host/protocol'
import { compact, exact, useText } from '../text'

type Series = Report['series']
type Point = Series[number]

export function Chart({ series }: { series: Series }) {
  const t = useText()
  const [first, last] = [series[0], series.at(-1)]
  return (
    <div className="diet-box">
      <div className="diet-heading">
        <h2>{t('chart.title')}</h2>
        <ul className="diet-keys">
          {(['stock', 'sent', 'sweep', 'fetchBack'] as const)
            .filter((key) => key !== 'fetchBack' || series.some((point) => point.isFetchBack))
            .map((key) => (
              <li key={key} data-key={key}>
                {t(`chart.${key}`)}
              </li>
            ))}
        </ul>
      </div>
      {first && last ? (
        <Plot series={series} first={first} last={last} />
      ) : (
        <p className="diet-empty">{t('chart.empty')}</p>
      )}
    </div>
  )
}

function Plot({ series, first, last }: { series: Series; first: Point; last: Point }) {
  const t = useText()
  const [hovered, setHovered] = useState<number>()
  const top = roundUp(Math.max(...series.map((point) => Math.max(point.stock, point.sent))))
  const x = (index: number) => (series.length > 1 ? (100 * index) / (series.length - 1) : 50)
  const at = (index: number, tokens: number) => `${x(index).toFixed(2)} ${(100 - (100 * tokens) / top).toFixed(2)}`
  const line = (key: 'stock' | 'sent') => series.map((point, index) => at(index, point[key]))
  const sent = line('sent')
  // Without Diet there would have been no such request, so that line passes it by.
  const stock = line('stock').filter((_, index) => !series[index]?.isFetchBack)
  const sweeps = sent.filter((_, index) => series[index]?.sweep)

  const shown = series[hovered ?? -1] ?? last
  const describe = (point: Point) =>
    t(point.isFetchBack ? 'chart.fetchBackPoint' : 'chart.point', {
      request: exact(point.request),
      sent: compact(point.sent),
      stock: compact(point.stock),
    })

  function hover(event: PointerEvent<SVGSVGElement>) {
    const { left, width } = event.currentTarget.getBoundingClientRect()
    setHovered(Math.round(((event.clientX - left) / width) * (series.length - 1)))
  }

  // A segment of no length with a round cap is a dot that stays round however the plot is stretched.
  const dots = (points: string[]) => points.map((point) => `M${point}h0`).join('')
  const marked = series.indexOf(shown)
  return (
    <div className="diet-chart">
      <div className="diet-chart-scale" aria-hidden="true">
        <span>{compact(top)}</span>
        <span>{compact(top / 2)}</span>
        <span>0</span>
      </div>
      <svg
        viewBox="0 0 100 100"
        preserveAspectRatio="none"
        role="img"
        aria-label={t('chart.summary', { count: sweeps.length, latest: describe(last) })}
        onPointerMove={hover}
        onPointerLeave={() => setHovered(undefined)}
      >
        <path data-part="grid" d={`M0 0H100M0 50H100M0 100H100${hovered === undefined ? '' : `M${x(marked)} 0V100`}`} />
        <path data-part="gap" d={`M${[...stock, ...sent.toReversed()].join('L')}Z`} />
        <path data-part="stock" d={`M${stock.join('L')}`} />
        <path data-part="sent" d={`M${sent.join('L')}`} />
        <path data-part="stock-dot" d={dots(shown.isFetchBack ? [] : [at(marked, shown.stock)])} />
        <path data-part="sent-dot" d={dots([at(marked, shown.sent)])} />
        <path data-part="fetch-backs" d={dots(sent.filter((_, index) => series[index]?.isFetchBack))} />
        <path data-part="sweeps" d={dots(sweeps)} />
      </svg>
      <div className="diet-chart-axis" aria-hidden="true">
        <span>{exact(first.request)}</span>
        <span>{describe(shown)}</span>
        <span>{exact(last.request)}</span>
      </div>
    </div>
  )
}

/** The next value whose half is a round number too. */
function roundUp(tokens: number) {
  const unit = 10 ** Math.floor(Math.log10(Math.max(tokens, 10)))
  return unit * ([1, 1.2, 1.6, 2, 3, 4, 5, 6, 8].find((step) => step * unit >= tokens) ?? 10)
}
