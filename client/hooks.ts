import { useEffect, useState, useSyncExternalStore } from 'react'
import { reasonOf } from './api'
import type { SlotProps } from './dsh'
import { storeOf } from './store'

/** The session's store, refreshed after each reply of the model and whenever the window regains focus. */
export function useStore({ sessionId, useProjection }: SlotProps) {
  const store = storeOf(sessionId)
  const usage = JSON.stringify(useProjection('tokenUsage'))
  useEffect(store.refresh, [store, usage])
  useEffect(() => {
    const refresh = () => store.refresh()
    window.addEventListener('focus', refresh)
    return () => window.removeEventListener('focus', refresh)
  }, [store])
  return { store, state: useSyncExternalStore(store.subscribe, store.getState) }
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
