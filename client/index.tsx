// The browser half of the plugin: wiring only. DSH shows an error page in place of the whole app when `apply` throws
// or an injected service is missing, so we ask for the two that always exist and let nothing escape.

import { type ComponentType, useEffect } from 'react'
import { ui as english } from '../locale/en.json'
import zh from '../locale/zh.json'
import { CommandCard } from './command-card'
import type { ClientContext, Slot, SlotProps } from './dsh'
import { connectNavigation } from './overview/navigation'
import overview from './overview/overview.css'
import { Control } from './panel/control'
import { Boundary } from './parts/boundary'
import { type Part, reportWhenLoaded, setShown } from './seams'
import { connectLanguage } from './sentences'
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
    ctx.effect(() => ctx.locale.register(NAME, { en: english, zh: zh.ui }))
    connectLanguage(ctx.locale.bind(NAME))
  })
  guard(() => ctx.effect(addStyles))
  guard(() =>
    ctx.on('command/executed', (sessionId, name, outcome) => {
      if (name === 'diet') storeOf(sessionId).commandRan(outcome)
    }),
  )
  mount(ctx, 'panel', { name: 'conversation.input.left', id: NAME, order: 50 }, Control)
  mount(ctx, 'tab', { name: 'conversation.view', id: NAME, order: 20, label: () => 'Diet' }, Tab)
  mount(ctx, 'card', { name: 'conversation.chat.commandview', key: 'diet' }, CommandCard)
  guard(() => connectNavigation(ctx))
  guard(() => ctx.effect(reportWhenLoaded))
}

function mount<Props extends SlotProps>(ctx: ClientContext, part: Part, slot: Slot, Shown: ComponentType<Props>) {
  function Root(props: Props) {
    const fits =
      typeof props.sessionId === 'string' && [props.t, props.useProjection].every((it) => typeof it === 'function')
    useEffect(() => setShown(part, fits), [fits])
    if (!fits) return null
    return (
      <TextContext.Provider value={{ translate: props.t }}>
        <Boundary
          key={props.sessionId}
          sessionId={props.sessionId}
          onFailure={(hasFailed) => setShown(part, !hasFailed)}
        >
          <Shown {...props} />
        </Boundary>
      </TextContext.Provider>
    )
  }
  function register() {
    const dispose = ctx.slots.register({ ...slot, locale: NAME }, Root)
    setShown(part, true)
    return dispose
  }
  setShown(part, false)
  // DSH calls back when the slot appears, which can be after `apply` has returned.
  guard(() => ctx.slots.inject(slot.name, () => guard(register)))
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
