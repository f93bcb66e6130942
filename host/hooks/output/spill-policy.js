// What DSH's spill policy does to a long result: it keeps the two ends, and names a temporary file.
import { readFile, stat } from 'node:fs/promises'

const POLICY = '@deepseek-ai/dsh-spill-policy'
const CHARS_PER_TOKEN = 4
const BLOCK_TOKENS = 4
const GAP = '\n\n[...]\n\n'
const NOTICE = /\n\n\(Omitted (\d+) bytes\. Full formatted result stored at: ([^\n]*)\. [^.\n]*\.\)$/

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
 * @param {string} preview
 * @param {string} own
 */
export async function previewedText(preview, own) {
  if (isPreviewOf(preview, own)) return own
  const [, omitted, path] = NOTICE.exec(preview) ?? []
  const file = path === undefined ? undefined : await stat(path).catch(() => undefined)
  if (!file?.isFile() || file.size > Number(omitted) + Buffer.byteLength(preview)) return undefined
  const text = await readFile(path, 'utf8')
  return isPreviewOf(preview, text) ? text : undefined
}

/**
 * Whether `preview` is the policy's cut of exactly `text`.
 * @param {string} preview
 * @param {string} text
 */
function isPreviewOf(preview, text) {
  const notice = NOTICE.exec(preview)
  if (!notice) return false
  const ends = preview.slice(0, notice.index)
  if (Buffer.byteLength(ends) - GAP.length + Number(notice[1]) !== Buffer.byteLength(text)) return false
  for (let gap = ends.indexOf(GAP); gap >= 0; gap = ends.indexOf(GAP, gap + 1)) {
    if (text.startsWith(ends.slice(0, gap)) && text.endsWith(ends.slice(gap + GAP.length))) return true
  }
  return false
}
