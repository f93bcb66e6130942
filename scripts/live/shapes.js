// Each kind of change that the plugin makes to a request, applied to a conversation in the Messages format.
import { ARCHIVE } from './trimmed.js'

/** @import { Message } from './api.js' */

const ARCHIVED = `${ARCHIVE}/0123456789ab.txt`

/** @param {string} type @param {(part: any) => object} change @returns {(messages: Message[]) => Message[]} */
const every = (type, change) => (messages) =>
  messages.map(({ role, content }) => ({
    role,
    content: content.map((part) => (part.type === type ? { ...part, ...change(part) } : part)),
  }))

/** @param {string} marker */
const resultsHolding = (marker) =>
  every('tool_result', ({ content }) => {
    const lines = content[0].text.split('\n')
    return { content: [{ type: 'text', text: [lines[0], marker, lines.at(-1)].join('\n') }] }
  })

export const digests = resultsHolding(`[58 lines archived in ${ARCHIVED}]`)

/** DSH joins messages of one role, so the note arrives as the first part of the next prompt. @param {Message[]} messages */
function withoutMiddleTurn(messages) {
  const [, middle, last] = messages.flatMap(({ role, content }, at) => (role === 'user' && content[0].text ? [at] : []))
  const note = { type: 'text', text: `[I left out 1 turn of our conversation here. It is archived in ${ARCHIVED}]` }
  return [
    ...messages.slice(0, middle),
    { role: 'user', content: [note, ...messages[last].content] },
    ...messages.slice(last + 1),
  ]
}

export const SHAPES = {
  'shortened thinking under its old signature': every('thinking', ({ thinking }) => ({
    thinking: [...thinking].slice(0, thinking.length / 2).join(''),
  })),
  'empty thinking under its old signature': every('thinking', () => ({ thinking: '' })),
  'a result replaced by a digest': digests,
  'a result that holds a pointer': resultsHolding('[58 lines omitted: same as bash `cat 1.log`]'),
  'shell calls with {} as arguments': every('tool_use', () => ({ input: {} })),
  "a user's note in place of a middle turn": withoutMiddleTurn,
}
