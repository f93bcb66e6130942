// Sessions by their saving, each with its subagents under it.

import { useEffect, useRef, useState } from 'react'
import type { SessionTotals } from '../../host/protocol'
import { Icon } from '../parts/icon'
import { useText } from '../text'
import { SessionRow } from './parts'

const FIRST_ROWS = 5
const MORE_ROWS = 50

export function Sessions({ sessions, onLeave }: { sessions: SessionTotals[]; onLeave: () => void }) {
  const t = useText()
  const [shown, setShown] = useState(FIRST_ROWS)
  const hidden = sessions.length - shown
  const list = useRef<HTMLUListElement>(null)
  // The button moves out of view, so the focus goes on to the first of the new rows.
  useEffect(() => {
    if (shown > FIRST_ROWS) list.current?.children[shown - MORE_ROWS]?.querySelector('div')?.focus()
  }, [shown])
  return (
    <section>
      <h3>{t('overview.sessions')}</h3>
      <ul ref={list} className="diet-all-list">
        {sessions.slice(0, shown).map((session) => (
          <Family key={session.id} session={session} onLeave={onLeave} />
        ))}
      </ul>
      {sessions.length > FIRST_ROWS && (
        <button
          type="button"
          className="diet-link"
          onClick={() => setShown(hidden > 0 ? shown + MORE_ROWS : FIRST_ROWS)}
        >
          {hidden > 0 ? t('overview.more', { count: Math.min(hidden, MORE_ROWS) }) : t('overview.fewer')}
        </button>
      )}
    </section>
  )
}

function Family({ session, onLeave }: { session: SessionTotals; onLeave: () => void }) {
  const t = useText()
  const [isOpen, setOpen] = useState(false)
  const { exists, subagents } = session
  const name = t(exists ? 'overview.untitled' : 'overview.deleted')
  return (
    <li>
      <SessionRow {...session} name={name} onLeave={onLeave} />
      {subagents.length > 0 && (
        <button type="button" className="diet-all-toggle" aria-expanded={isOpen} onClick={() => setOpen(!isOpen)}>
          <Icon name="chevron" />
          {t('overview.subagents', { count: subagents.length })}
        </button>
      )}
      {isOpen && (
        <ul>
          {subagents.map((subagent) => (
            <li key={subagent.id}>
              <SessionRow {...subagent} name={t('overview.subagent')} onLeave={onLeave} />
            </li>
          ))}
        </ul>
      )}
    </li>
  )
}
