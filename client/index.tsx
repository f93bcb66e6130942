// The browser half of the plugin: wiring only. DSH shows an error page in place of the whole app when `apply` throws
// or an injected service is missing, so we ask for the two that always exist and let nothing escape.

import type { ComponentType } from 'react'
import en from '../locale/en.json'
import zh from '../locale/zh.json'
import { CommandCard } from './command-card'
import type { ClientContext, Slot, SlotProps } from './dsh'
import { connectLanguage } from './notices'
import { connectNavigation } from './overview/navigation'
import overview from './overview/overview.css'
import { Control } from './panel/control'
import { Boundary } from './parts/boundary'
import { storeOf } from './store'
import base from './styles/base.css'
import items from './styles/items.css'
import panel from './styles/panel.css'
import report from './styles/report.css'
import { Tab } from './tab/tab'
import { TextContext } from './text'

const NAME = 'dsh-diet'

export const inject = ['slots', 'locale']

export function apply(ctx: ClientContext) {
  guard(() => {
    ctx.effect(() => ctx.locale.register(NAME, { en: en.ui, zh: zh.ui }))
    connectLanguage(ctx.locale.bind(NAME))
    ctx.effect(addStyles)
    ctx.on('command/executed', (sessionId, name, outcome) => {
      if (name === 'diet') storeOf(sessionId).commandRan(outcome)
    })
    mount(ctx, { name: 'conversation.input.left', id: NAME, order: 50 }, Control)
    mount(ctx, { name: 'conversation.view', id: NAME, order: 20, label: () => 'Diet' }, Tab)
    mount(ctx, { name: 'conversation.chat.commandview', key: 'diet' }, CommandCard)
    connectNavigation(ctx)
  })
}

function mount<Props extends SlotProps>(ctx: ClientContext, slot: Slot, Part: ComponentType<Props>) {
  const Root = (props: Props) => (
    <TextContext.Provider value={{ translate: props.t }}>
      <Boundary key={props.sessionId} sessionId={props.sessionId}>
        <Part {...props} />
      </Boundary>
    </TextContext.Provider>
  )
  // DSH calls back when the slot appears, which can be after `apply` has returned.
  ctx.slots.inject(slot.name, () => guard(() => ctx.slots.register({ ...slot, locale: NAME }, Root)))
}

function addStyles() {
  const style = document.createElement('style')
  style.dataset.plugin = NAME
  style.textContent = base + panel + report + items + overview
  document.head.append(style)
  return () => style.remove()
}

function guard<Result>(work: () => Result) {
  try {
    return work()
  } catch (error) {
    console.error(`${NAME}: the web UI could not start`, error)
    return undefined
  }
}
