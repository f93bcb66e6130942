// What DSH's spill policy does to a long result: it keeps the two ends, and names a temporary file.
import { readFile, stat } from 'node:fs/promises'

const POLICY = '@deepseek-ai/dsh-spill-policy'
/** DSH's own estimate: four characters a token, and four more tokens for each block. */
const CHARS_PER_TOKEN = 4
const BLOCK_TOKENS = 4

/**
 * The longest text that the policy in force lets pass. Nothing where there is none.
 * @param {import('../../dsh.js').Context} ctx
 */
export function stockChars(ctx) {
  const policy = [...(ctx.get('loader')?.entries() ?? [])].find((row) => row.options.name === POLICY && row.fiber?.uid)
  const tokens = policy?.fiber?.config?.maxInlineTokens
  return tokens === undefined ? undefined : Math.max(tokens - BLOCK_TOKENS, 1) * CHARS_PER_TOKEN
}

/** About what stock DSH would log of this text. @param {string} text */
export function asLogged(text, limit = Infinity) {
  return text.length <= limit ? text : text.slice(0, limit / 2) + text.slice(-limit / 2)
}

/**
 * The text that `preview` is the policy's cut of, if it is one. That is the tool's own, unless a listener inside the
 * policy changed it, as DSH's search tools do. Then only the policy's file has it.
 * @param {import('../../core/index.js').Core} core @param {string} preview @param {string} own
 */
export async function previewedText(core, preview, own) {
  const spill = core.ask('readSpill', preview)
  if (!spill) return undefined
  if (isCutOf(spill, own)) return own
  const file = await stat(spill.path).catch(() => undefined)
  if (!file?.isFile() || file.size !== spill.wholeBytes) return undefined
  const text = await readFile(spill.path, 'utf8')
  return isCutOf(spill, text) ? text : undefined
}

/**
 * The text can be too large to hand to the core.
 * @param {import('../../protocol.js').Spill} spill @param {string} text
 */
function isCutOf({ ends, gap, wholeBytes }, text) {
  if (wholeBytes !== Buffer.byteLength(text)) return false
  for (let at = ends.indexOf(gap); at >= 0; at = ends.indexOf(gap, at + 1)) {
    if (text.startsWith(ends.slice(0, at)) && text.endsWith(ends.slice(at + gap.length))) return true
  }
  return false
}
