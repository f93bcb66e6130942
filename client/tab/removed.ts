export interface Block {
  firstLine: number
  /** With their line endings. */
  lines: string[]
  removed: boolean
}

/** The browser lays out only the blocks in view, so short blocks keep a long text quick. */
const MAX_BLOCK_LINES = 200

/** Splits `original` into runs of lines that the model got and did not get. Each sent line accounts for one. */
export function markRemoved(original: string, sent: string) {
  const unmatched = new Map<string, number>()
  for (const line of sent.split('\n')) unmatched.set(line.trimEnd(), (unmatched.get(line.trimEnd()) ?? 0) + 1)

  const blocks: Block[] = []
  for (const [firstLine, line] of original.split(/(?<=\n)/).entries()) {
    const text = line.trimEnd()
    const copies = unmatched.get(text) ?? 0
    if (copies > 0) unmatched.set(text, copies - 1)
    const block = blocks.at(-1)
    // Blank lines match anywhere, so they go with the line above.
    const removed = text ? copies === 0 : (block?.removed ?? false)
    if (block?.removed === removed && block.lines.length < MAX_BLOCK_LINES) block.lines.push(line)
    else blocks.push({ firstLine, lines: [line], removed })
  }
  return blocks
}
