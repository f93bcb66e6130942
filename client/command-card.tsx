// What /diet leaves in the chat.

import { useCallback } from 'react'
import { api } from './api'
import type { CommandNode, Outcome, SlotProps } from './dsh'
import { useAnswer } from './hooks'
import { Answer } from './parts/answer'
import { Details } from './parts/figures'
import { Icon } from './parts/icon'
import { useText } from './text'

export function CommandCard({ sessionId, node }: SlotProps & { node: CommandNode }) {
  const t = useText()
  const { commandId, outcome } = node
  const words = node.args?.trim() ?? ''
  const command = `/diet ${words}`.trim()
  const failed = outcome?.kind === 'error'
  return (
    <section className="diet diet-card" aria-label={command} data-failed={failed}>
      <header>
        <Icon name={failed ? 'alert' : 'leaf'} />
        <span>{command}</span>
      </header>
      {outcome ? <Body {...{ sessionId, commandId, outcome, words }} /> : <p className="diet-muted">{t('loading')}</p>}
    </section>
  )
}

interface Props {
  sessionId: string
  commandId: string
  outcome: Outcome
  words: string
}

function Body({ words, ...props }: Props) {
  const succeeded = props.outcome.kind === 'success'
  // An earlier release kept the figures of a plain /diet, and no sentences.
  const standIn = succeeded && !words ? <Figures {...props} orText /> : undefined
  return (
    <>
      <Answer {...props} standIn={standIn} />
      {succeeded && words.toLowerCase() === 'details' && <Figures {...props} />}
    </>
  )
}

/** The figures as they were when the command ran. */
function Figures({ sessionId, commandId, outcome, orText }: Omit<Props, 'words'> & { orText?: boolean }) {
  const load = useCallback(() => api.commandReport(sessionId, commandId), [sessionId, commandId])
  const { value: report, failure } = useAnswer(load)
  if (!report) return orText && failure !== undefined ? <pre lang="en">{outcome.text}</pre> : null
  return <Details report={report} />
}
