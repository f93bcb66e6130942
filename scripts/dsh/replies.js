// Short ways to write the mock model's replies. Spread one to add to it: `{ think: '…', ...bash('ls') }`.

/** @typedef {import('./model.js').Reply} Reply */

/** @param {string} name @param {object} args @returns {Reply} */
export const call = (name, args) => ({ calls: [{ name, args }] })

const SHELL = process.platform === 'win32' ? 'pwsh' : 'bash'

/** @param {string} command @param {object} [args] */
export const bash = (command, args) => call(SHELL, { description: 'Run a command', command, ...args })

/** @param {string} file_path @param {object} [args] */
export const read = (file_path, args) => call('read', { file_path, ...args })

/** @param {string} prompt @param {import('./model.js').Step[]} replies @returns {Reply} */
export const subagent = (prompt, replies, name = 'subagent') => ({
  calls: [{ name, args: { description: 'Delegate a task', prompt }, replies }],
})

/** Several calls in one reply. @param {Reply[]} replies @returns {Reply} */
export const together = (...replies) => ({ calls: replies.flatMap((reply) => reply.calls ?? []) })
