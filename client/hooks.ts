import { useEffect, useState, useSyncExternalStore } from 'react'
import { reasonOf } from './api'
import type { SlotProps } from './dsh'
import { type Store, storeOf } from './store'

const POLL_MS = 3000

/** The session's store, refreshed after each reply, change of model and compaction, and whenever the window regains focus. */
export function useStore({ sessionId, useProjection }: SlotProps) {
  const store = storeOf(sessionId)
  const usage = JSON.stringify([
    useProjection('tokenUsage'),
    useProjection('modelSelection'),
    useProjection('contextBreakdown'),
  ])
  useEffect(store.refresh, [store, usage])
  useEffect(() => {
    const refresh = () => store.refresh()
    window.addEventListener('focus', refresh)
    return () => window.removeEventListener('focus', refresh)
  }, [store])
  return { store, state: useSyncExternalStore(store.subscribe, store.getState) }
}

/** DSH tells a page nothing when another window changes the settings. */
export function usePolling(store: Store) {
  useEffect(() => {
    let timer: ReturnType<typeof setTimeout> | undefined
    async function poll() {
      if (!document.hidden) await store.poll()
      timer &&= setTimeout(poll, POLL_MS)
    }
    timer = setTimeout(poll, POLL_MS)
    return () => {
      clearTimeout(timer)
      timer = undefined
    }
  }, [store])
}

/** While `applies`, the chat cannot be seen, and the control shows what /diet answers. */
export function useCover(store: Store, cover: 'tab' | 'newSession', applies = true) {
  useEffect(() => {
    if (applies) store.coveredBy.add(cover)
    return () => {
      if (store.coveredBy.delete(cover)) store.dismissEcho()
    }
  }, [store, cover, applies])
}

/** The answer to the latest `load`, which runs again when it or `version` changes. The last answer stays meanwhile. */
export function useAnswer<Value>(load: () => Promise<Value>, version?: unknown) {
  const [answer, setAnswer] = useState<{ value?: Value; failure?: string }>({})
  useEffect(() => {
    let latest = true
    load().then(
      (value) => latest && setAnswer({ value }),
      (error) => latest && setAnswer(({ value }) => ({ value, failure: reasonOf(error) })),
    )
    return () => {
      latest = false
    }
  }, [load, version])
  return answer
}

/** `value`, once it has stopped changing for `milliseconds`. */
export function useSettled<Value>(value: Value, milliseconds: number) {
  const [settled, setSettled] = useState(value)
  useEffect(() => {
    const timer = setTimeout(() => setSettled(value), milliseconds)
    return () => clearTimeout(timer)
  }, [value, milliseconds])
  return settled
}

/** A switch that this browser remembers. */
export function useRemembered(key: string) {
  const [isOn, setOn] = useState(() => localStorage.getItem(key) === 'true')
  function set(on: boolean) {
    setOn(on)
    localStorage.setItem(key, String(on))
  }
  return [isOn, set] as const
}
