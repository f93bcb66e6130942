// DSH's list of sessions, and its way to go to one. Without them the overview shows ids, and no links.

import type { ClientContext, Navigation } from '../dsh'

let services: Navigation | undefined

export function connectNavigation(ctx: ClientContext) {
  ctx.inject(['sessions', 'uiWorkspace'], (scope) => {
    scope.effect(() => {
      services = scope
      return () => {
        services = undefined
      }
    })
  })
}

export const titleOf = (id: string) => services?.sessions.list.getSnapshot().byId[id]?.title

export const canOpen = (id: string) => services?.sessions.list.getSnapshot().byId[id] !== undefined

export const openSession = (id: string) => services?.uiWorkspace.openSession(id)
