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

/** The archive wraps long lines, so a line break may stand anywhere in a match. */
function firstMatch(text: string, query: string): Span[] {
  const characters = [...query].map((character) => character.replace(/[\\^$.*+?()[\]{}|]/, '\\$&'))
  const match = query && new RegExp(characters.join('\\n?'), 'iu').exec(text)
  return match ? [[match.index, match.index + match[0].length]] : []
}

export function blocksOf(original: string, removed: Span[], query: string) {
  const found = firstMatch(original, query)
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
