// On the new-session screen, picking a workspace swaps in another blank session. What the user has set there goes along.

import { useEffect } from 'react'
import type { SlotProps } from '../dsh'
import type { Store } from '../store'

let lastBlank: Store | undefined

/** Says whether the session is blank, which DSH knows only once it is open. */
export function useNewSession({ useSession }: SlotProps, store: Store) {
  const isBlank = useSession(({ blank, openState }) => (openState === 'open' ? blank : undefined))
  useEffect(() => {
    if (isBlank === undefined) return
    if (isBlank && lastBlank && lastBlank !== store) store.takeOverridesOf(lastBlank)
    lastBlank = isBlank ? store : undefined
  }, [store, isBlank])
  return isBlank === true
}
