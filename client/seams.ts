// A later DSH may lack one of our slots, or hand it other props. That part then stays off, and /diet says so.

import { api } from './api'

export type Part = 'panel' | 'tab' | 'card'

/** DSH declares its slots while the page loads. */
const PATIENCE_MS = 10_000

const notShown = new Set<Part>()
let hasReported = false

function report() {
  hasReported = true
  api.reportParts([...notShown]).catch(() => {})
}

export function setShown(part: Part, isShown: boolean) {
  const wasShown = !notShown.has(part)
  if (isShown) notShown.delete(part)
  else notShown.add(part)
  if (hasReported && wasShown !== isShown) report()
}

export function reportWhenLoaded() {
  const timer = setTimeout(report, PATIENCE_MS)
  return () => clearTimeout(timer)
}
