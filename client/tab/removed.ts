// Splits an original into the pieces that are drawn: kept, removed, and what the search found.

type Span = [start: number, end: number]

export interface Piece {
  start: number
  text: string
  removed: boolean
  found: boolean
}

/** The browser lays out only the blocks in view, so short blocks keep a long text quick. */
const BLOCK = /(?:[^\n]*\n){1,200}|[^\n]+/g

/** More hits than this are not worth stepping through. */
const MAX_HITS = 200

/** Each with its line. The archive wraps long lines, so a line break may stand anywhere in a match. */
export function hitsIn(text: string, query: string, firstLine: number) {
  const characters = [...query].map((character) => character.replace(/[\\^$.*+?()[\]{}|]/, '\\$&'))
  const hits: { span: Span; line: number }[] = []
  for (const { 0: found, index } of query ? text.matchAll(new RegExp(characters.join('\\n?'), 'giu')) : []) {
    const last = hits.at(-1) ?? { span: [0], line: firstLine }
    const line = last.line + text.slice(last.span[0], index).split('\n').length - 1
    if (hits.push({ span: [index, index + found.length], line }) === MAX_HITS) break
  }
  return hits
}

export function blocksOf(original: string, removed: Span[], found: Span[]) {
  const edges = [...removed, ...found].flat().sort((a, b) => a - b)
  const covers = (spans: Span[], at: number) => spans.some(([start, end]) => start <= at && at < end)
  return [...original.matchAll(BLOCK)].map(({ 0: text, index: first }) => {
    const end = first + text.length
    const starts = [...new Set([first, ...edges.filter((edge) => first < edge && edge < end)])]
    const pieces = starts.map((start, index): Piece => {
      const text = original.slice(start, starts[index + 1] ?? end)
      return { start, text, removed: covers(removed, start), found: covers(found, start) }
    })
    return { start: first, lines: text.split('\n').length - 1, pieces }
  })
}
