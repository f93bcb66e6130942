// The currency and a person's own prices, for all sessions.

import { useState } from 'react'
import type { Currency, SettingsPatch } from '../../host/protocol'
import { api, reasonOf } from '../api'
import { useAnswer } from '../hooks'
import { Segments } from '../panel/inputs'
import { Banner } from '../parts/banners'
import { useText } from '../text'

const SIGNS: Record<Currency, string> = { USD: '$', CNY: '¥' }
const CURRENCIES = (['USD', 'CNY'] as const).map((value) => ({ value, label: `${SIGNS[value]} ${value}` }))

/** A price without a sign would change its meaning with the currency. */
const signed = (prices: string[], currency: Currency) =>
  prices.map((price) =>
    /[$¥￥]/.test(price) ? price : price.replace(/[=＝]\s*(?=[^=＝]*$)/, () => `=${SIGNS[currency]}`),
  )

export function Prices({ onSaved }: { onSaved: () => void }) {
  const t = useText()
  const [saved, setSaved] = useState<{ failure?: string }>({})
  const [draft, setDraft] = useState<string>()
  const settings = useAnswer(api.settingsForAll, saved).value?.global
  if (!settings) return null
  const { currency, prices } = settings

  async function save(patch: SettingsPatch) {
    const failure = await api.saveForAll(patch).then(() => undefined, reasonOf)
    setSaved({ failure })
    if (failure === undefined) onSaved()
  }
  const typed = (draft ?? prices.join('\n'))
    .split('\n')
    .map((line) => line.trim())
    .filter(Boolean)

  return (
    <section className="diet-all-prices">
      <div className="diet-heading">
        <h3>{t('prices.title')}</h3>
        <Segments
          label={t('prices.currency')}
          options={CURRENCIES}
          value={currency}
          onChange={(chosen) => save({ currency: chosen, prices: signed(prices, currency) })}
        />
      </div>
      <label className="diet-muted">
        {t('prices.hint')}
        <textarea
          rows={2}
          spellCheck={false}
          placeholder={`my-model=${SIGNS[currency]}0.1/1/4`}
          value={draft ?? prices.join('\n')}
          onChange={(event) => setDraft(event.target.value)}
        />
      </label>
      {saved.failure !== undefined && <Banner tone="error">{t('failure.change', { reason: saved.failure })}</Banner>}
      <button type="button" className="diet-button" onClick={() => save({ prices: signed(typed, currency) })}>
        {t('prices.save')}
      </button>
    </section>
  )
}
