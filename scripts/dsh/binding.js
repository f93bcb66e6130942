// Anthropic's rule for preserved thinking: a signature holds only while all that came before it is unchanged.
import { createHash } from 'node:crypto'
import { blocksOf } from './wire.js'

/** @param {any[]} messages The history before a reply. */
export function signatureAfter(messages) {
  const blocks = JSON.stringify(messages.flatMap(blocksOf))
  return `bound_${createHash('sha1').update(blocks).digest('hex')}`
}

/** @param {any[]} messages @returns {number} The first message whose thinking is void, or -1. */
export function firstVoided(messages) {
  return messages.findIndex(({ content }, at) => {
    const isVoid = (/** @type {any} */ { signature }) =>
      signature?.startsWith('bound_') && signature !== signatureAfter(messages.slice(0, at))
    return Array.isArray(content) && content.some(isVoid)
  })
}
