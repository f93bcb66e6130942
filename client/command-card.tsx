// What /diet leaves in the chat.

import { useCallback } from 'react'
import { api } from './api'
import type { CommandNode, SlotProps } from './dsh'
import { useAnswer } from './hooks'
import { Warnings } from './parts/banners'
import { describeOutlook, SavingByRule, Totals } from './parts/figures'
import { Icon } from './parts/icon'
import { compact, useText } from './text'

export function CommandCard({ sessionId, node }: SlotProps & { node: CommandNode }) {
  const t = useText()
  const { commandId, outcome } = node
  const words = node.args?.trim() ?? ''
  const command = `/diet ${words}`.trim()
  const finished = outcome !== null
  const failed = outcome?.kind === 'error'

  return (
    <section className="diet diet-card" aria-label={command} data-failed={failed}>
      <header>
        <Icon name={failed ? 'alert' : 'leaf'} />
        <span>{command}</span>
      </header>
      {!finished && <p className="diet-muted">{t('loading')}</p>}
      {finished && (words || failed) && <PlainText text={outcome.text} />}
      {finished && !words && !failed && <Snapshot sessionId={sessionId} commandId={commandId} text={outcome.text} />}
    </section>
  )
}

function PlainText({ text = '' }: { text?: string }) {
  const [headline, ...lines] = text.split('\n')
  const rest = lines.join('\n').replace(/^\n+/, '')
  return (
    <>
      <p>{headline}</p>
      {rest && <pre>{rest}</pre>}
    </>
  )
}

/** The figures as they were when the command ran. Where the host no longer has them, the logged text stands in. */
function Snapshot({ sessionId, commandId, text }: { sessionId: string; commandId: string; text?: string }) {
  const t = useText()
  const load = useCallback(() => api.commandReport(sessionId, commandId), [sessionId, commandId])
  const { value: report, failure } = useAnswer(load)
  if (failure !== undefined) return <PlainText text={text} />
  if (!report) return <p className="diet-muted">{t('loading')}</p>

  const { outlook, results } = report
  const waiting = outlook.state === 'waiting' && outlook.dueInRequests
  const footnote = {
    before: compact(results.charsIn),
    after: compact(results.charsOut),
    core: t(`core.${report.core}`),
  }
  return (
    <>
      {!report.enabled && <p>{t('offNotice')}</p>}
      <Totals report={report} />
      <p className="diet-muted">{t('byRule.title')}</p>
      <SavingByRule saved={report.savedByRule} />
      <Warnings report={report} />
      <footer className="diet-muted">
        <p>
          {t('card.sweeps', { count: report.sweeps })}
          {waiting
            ? t('card.waiting', { count: waiting, tokens: compact(outlook.tokens) })
            : describeOutlook(t, outlook)}
        </p>
        <p>{t('card.footnote', footnote)}</p>
      </footer>
    </>
  )
}
