// The answer to a /diet command, in the user's language.

import { Fragment, type ReactNode, useCallback } from 'react'
import type { AnswerLine } from '../../host/protocol'
import { api } from '../api'
import type { Outcome } from '../dsh'
import { useAnswer } from '../hooks'
import { word } from '../sentences'
import { useText } from '../text'
import { Banner } from './banners'

interface Props {
  sessionId: string
  /** Without it, the latest command. */
  commandId?: string
  outcome: Outcome
  /** Shown where the host has no sentences, in place of the English that DSH logged. */
  standIn?: ReactNode
  /** Shown under an answer that has one. */
  table?: ReactNode
}

export function Answer({ sessionId, commandId, outcome, standIn, table }: Props) {
  const t = useText()
  const load = useCallback(() => api.answer(sessionId, commandId), [sessionId, commandId])
  const { value: answer, failure } = useAnswer(load)
  const failed = outcome.kind === 'error'
  if (!answer && failure === undefined) return <p className="diet-muted">{t('loading')}</p>
  // A change can fail to reach the disk after the core has answered.
  const [first] = answer?.lines ?? []
  if (answer && first && outcome.text?.includes(first.said.text))
    return (
      <>
        <Lines lines={answer.lines} />
        {answer.hasTable && table}
      </>
    )
  if (failed) return <p>{t('failure.command', { reason: outcome.text ?? '' })}</p>
  return standIn ?? <pre lang="en">{outcome.text}</pre>
}

function Lines({ lines }: { lines: AnswerLine[] }) {
  const rows = lines.flatMap(({ term, said }) => (term ? [{ term, said }] : []))
  const table = rows.length > 0 && (
    <dl className="diet-answer-rows">
      {rows.map(({ term, said }) => (
        <Fragment key={term.text}>
          <dt>{term.code === 'verbatim' ? <code>{term.text}</code> : word(term)}</dt>
          <dd>{word(said)}</dd>
        </Fragment>
      ))}
    </dl>
  )
  const firstRow = lines.findIndex(({ term }) => term)
  return (
    <div className="diet-answer">
      {lines.map((line, index) => (
        <Fragment key={index}>{line.term ? index === firstRow && table : <Sentence {...line} />}</Fragment>
      ))}
    </div>
  )
}

function Sentence({ said, isWarning }: AnswerLine) {
  if (isWarning) return <Banner tone="warning">{word(said)}</Banner>
  return said.code === 'excerpt' ? <pre>{said.text}</pre> : <p>{word(said)}</p>
}
