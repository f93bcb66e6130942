// The part of DSH's client that we use. DSH publishes no types for it.

import type { ComponentType } from 'react'

export type Translate = (key: string, values?: Record<string, string | number>) => string

/** What DSH passes to every component in a session's slots. */
export interface SlotProps {
  sessionId: string
  t: Translate
  useProjection(name: 'tokenUsage' | 'modelSelection' | 'contextBreakdown'): unknown
  useSession<Value>(select: (session: { blank: boolean; openState: string }) => Value): Value
}

export interface Outcome {
  kind: 'success' | 'error'
  text?: string
}

export interface CommandNode {
  commandId: string
  args: string | null
  /** Null while the command runs. */
  outcome: Outcome | null
}

export interface Slot {
  name: string
  id?: string
  key?: string
  order?: number
  label?: () => string
}

export interface Navigation {
  sessions: { list: { getSnapshot(): { byId: Record<string, { title?: string } | undefined> } } }
  workspaces: { list: { getSnapshot(): { archivedSessionIds?: string[] } } }
  uiWorkspace: { openSession(id: string): void }
}

export interface ClientContext {
  /** Runs `start` once the services are there, if they ever are. */
  inject(services: (keyof Navigation)[], start: (scope: ClientContext & Navigation) => void): void
  effect(start: () => () => void): void
  on(event: 'command/executed', listener: (sessionId: string, name: string, outcome: Outcome) => void): void
  locale: {
    bind(namespace: string): Translate
    register(namespace: string, dictionaries: Record<string, Record<string, string>>): () => void
  }
  slots: {
    inject(name: string, start: () => unknown): void
    register<Props>(slot: Slot & { locale: string }, component: ComponentType<Props>): () => void
  }
}
