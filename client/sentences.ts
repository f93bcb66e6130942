// The host's coded sentences, in the user's language. They come with their English.

import type { Sentence } from '../host/protocol'
import zh from '../locale/zh.json'
import type { Translate } from './dsh'
import type { TextKey } from './text'

const CHINESE = new Map(Object.entries(zh.said))

let translate: Translate = (key) => key

export function connectLanguage(bound: Translate) {
  translate = bound
}

/** For text that is made outside a component. */
export const textOf = (key: TextKey, values?: Record<string, string | number>) => translate(key, values)

/** A sentence with no Chinese, as from a newer host, stays English. */
export function word({ code, values, text, cause }: Sentence): string {
  const template = textOf('language') === 'zh' ? CHINESE.get(code) : undefined
  return (
    template?.replace(/\{(\w+)\}/g, (_, name) =>
      name === 'cause' && cause ? word(cause) : wordValue(name, values[name] ?? ''),
    ) ?? text
  )
}

/** A value can be a code too, or a list of codes: `rules.output` words the value `output` of `{rules}`. */
function wordValue(name: string, value: string) {
  const parts = value.split(',').map((part) => CHINESE.get(`${name}.${part}`))
  return parts.includes(undefined) ? value : parts.join(textOf('listSeparator'))
}
