// The Diet tab: what was saved, and what the model got in place of each trimmed item.

import { useState } from 'react'
import type { Report } from '../../host/protocol'
import type { SlotProps } from '../dsh'
import { useStore } from '../hooks'
import { Banner, Failures, Warnings } from '../parts/banners'
import { SavingByRule, Totals } from '../parts/figures'
import { costsMore, useText } from '../text'
import { Chart } from './chart'
import { Items } from './items'

export function Tab(props: SlotProps) {
  const t = useText()
  const { store, state } = useStore(props)
  const { report } = state
  const [scroller, setScroller] = useState<HTMLElement | null>(null)

  // The data attribute makes DSH give the tab its full height and float the composer over it, as for Trajectory.
  return (
    <section ref={setScroller} className="diet diet-tab" aria-label="Diet" data-conversation-composer-overlay="">
      <div className="diet-page">
        <div className="diet-banners">
          <Failures store={store} state={state} />
          {report?.enabled === false && (
            <Banner tone="warning" icon="leafOff">
              {t('offNotice')}
            </Banner>
          )}
          {report && <Warnings report={report} onResume={store.resume} />}
        </div>
        {report && <Overview report={report} />}
        {report && <Items store={store} report={report} scroller={scroller} />}
        {!report && state.loadFailure === undefined && <p className="diet-empty">{t('loading')}</p>}
      </div>
    </section>
  )
}

function Overview({ report }: { report: Report }) {
  const t = useText()
  return (
    <>
      <Totals report={report} />
      {costsMore(report.saving ?? 0) && <p className="diet-muted">{t('tab.whyExtra')}</p>}
      <div className="diet-overview">
        <Chart series={report.series} />
        <div className="diet-box">
          <h2>{t('byRule.title')}</h2>
          <SavingByRule saved={report.savedByRule} />
        </div>
      </div>
      <p className="diet-muted">{t('tab.whyBreakdown')}</p>
    </>
  )
}
