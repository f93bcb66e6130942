// What DSH's spill policy does to a long result: it keeps the two ends, and names a temporary file.

/** Its shipped limit of 12,500 tokens, at its four characters a token. */
const MAX_CHARS = 50_000
const GAP = '\n\n[...]\n\n'
const NOTICE = /\n\n\(Omitted (\d+) bytes\. Full formatted result stored at: [^\n]*\)$/

/**
 * About what stock DSH would log of this text.
 * @param {string} text
 */
export function asLogged(text) {
  return text.length <= MAX_CHARS ? text : text.slice(0, MAX_CHARS / 2) + text.slice(-MAX_CHARS / 2)
}

/**
 * Whether `preview` is the policy's cut of exactly `text`. If it is not, another plugin's edit must not be undone.
 * @param {string} preview
 * @param {string} text
 */
export function isPreviewOf(preview, text) {
  const notice = NOTICE.exec(preview)
  if (!notice) return false
  const ends = preview.slice(0, notice.index)
  if (Buffer.byteLength(ends) - GAP.length + Number(notice[1]) !== Buffer.byteLength(text)) return false
  for (let gap = ends.indexOf(GAP); gap >= 0; gap = ends.indexOf(GAP, gap + 1)) {
    if (text.startsWith(ends.slice(0, gap)) && text.endsWith(ends.slice(gap + GAP.length))) return true
  }
  return false
}
