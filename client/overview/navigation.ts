// DSH's list of sessions, and its way to go to one. Without them the overview shows ids, and no links.

import type { ClientContext, Navigation } from '../dsh'

let services: Navigation | undefined

export function connectNavigation(ctx: ClientContext) {
  ctx.inject(['sessions', 'uiWorkspace', 'workspaces'], (scope) => {
    scope.effect(() => {
      services = scope
      return () => {
        services = undefined
      }
    })
  })
}

export const titleOf = (id: string) => services?.sessions.list.getSnapshot().byId[id]?.title

/** DSH lists an archived session, but cannot open it. */
export const isArchived = (id: string) =>
  services?.workspaces.list.getSnapshot().archivedSessionIds?.includes(id) === true

export const canOpen = (id: string) => services?.sessions.list.getSnapshot().byId[id] !== undefined && !isArchived(id)

export const openSession = (id: string) => services?.uiWorkspace.openSession(id)
