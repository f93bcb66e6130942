// The Diet tab: what was saved, and what the model got in place of each trimmed item.

import { useState } from 'react'
import type { Report } from '../../host/protocol'
import type { SlotProps } from '../dsh'
import { useCover, useStore } from '../hooks'
import { OverviewButton } from '../overview'
import { Banner, Failures, Warnings } from '../parts/banners'
import { NextRequest, offHint, SavingByRule, Totals } from '../parts/figures'
import { word } from '../sentences'
import { useText } from '../text'
import { Chart } from './chart'
import { FetchBacks } from './fetch-backs'
import { Items } from './items'

export function Tab(props: SlotProps) {
  const t = useText()
  const { store, state } = useStore(props)
  const { report } = state
  useCover(store, 'tab')
  const [scroller, setScroller] = useState<HTMLElement | null>(null)

  // The data attribute makes DSH give the tab its full height and float the composer over it, as for Trajectory.
  return (
    <section ref={setScroller} className="diet diet-tab" aria-label="Diet" data-conversation-composer-overlay="">
      <div className="diet-page">
        <div className="diet-banners">
          <Failures store={store} state={state} />
          {report?.enabled === false && (
            <Banner tone="warning" icon="leafOff">
              <strong>{t('summary.off')}</strong>
              {offHint(t, report)}
            </Banner>
          )}
          {report && <Warnings report={report} onResume={store.resume} />}
        </div>
        {report && <Figures sessionId={props.sessionId} report={report} />}
        {report && <FetchBacks report={report} />}
        {report && <Items store={store} report={report} scroller={scroller} />}
        {!report && state.loadFailure === undefined && <p className="diet-empty">{t('loading')}</p>}
      </div>
    </section>
  )
}

function Figures({ sessionId, report }: { sessionId: string; report: Report }) {
  const t = useText()
  return (
    <>
      <Totals report={report} />
      {report.totals.isLoss && <p className="diet-muted">{t('tab.whyExtra')}</p>}
      {report.totals.caveats.map(word).map((caveat) => (
        <p key={caveat} className="diet-muted">
          {caveat}
        </p>
      ))}
      <div className="diet-heading diet-muted">
        <p>{report.enabled && word(report.model)}</p>
        <OverviewButton sessionId={sessionId} />
      </div>
      <div className="diet-overview">
        <Chart series={report.series} />
        <div className="diet-box">
          <h2>{t('byRule.title')}</h2>
          <SavingByRule report={report} />
        </div>
      </div>
      <NextRequest report={report} />
      <p className="diet-muted">{t('tab.whyBreakdown')}</p>
    </>
  )
}
