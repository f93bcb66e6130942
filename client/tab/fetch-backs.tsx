// What the model had to fetch back, what that cost, and how Diet backed off.

import type { Report } from '../../host/protocol'
import { word } from '../sentences'
import { useText } from '../text'

const MAX_LISTED = 5

export function FetchBacks({ report: { fetchBacks, learned } }: { report: Report }) {
  const t = useText()
  if (learned.length === 0) return null
  return (
    <div className="diet-box diet-fetch-backs">
      <h2>{t('fetchBacks.title')}</h2>
      <div>
        {learned.map((sentence) => (
          <p key={sentence.text}>{word(sentence)}</p>
        ))}
      </div>
      <ul className="diet-muted" aria-label={t('fetchBacks.latest')}>
        {fetchBacks
          .slice(-MAX_LISTED)
          .toReversed()
          .map(({ messageId, how, rule, subject, place }) => (
            <li key={messageId}>
              {place && `${t('item.place', { ...place })} · `}
              {t(`fetchBacks.${how}`, { rule: t(`rule.${rule}`) })} <code>{subject}</code>
            </li>
          ))}
      </ul>
    </div>
  )
}
