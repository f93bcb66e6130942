import assert from 'node:assert/strict'
import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { bash } from '../support/dsh.js'

/** Lines that differ from each other, and from those of another topic. */
export const lines = (topic, count) =>
  Array.from({ length: count }, (_, n) => `the ${topic} goes on with its line number ${n + 1}\n`).join('')

/** A reply with long thinking whose command prints `lines(topic, count)`. */
export const work = (topic, count = 60) => ({
  think: `About the ${topic}.\n${lines(`thought on ${topic}`, 20)}`,
  ...bash(`seq -f 'the ${topic} goes on with its line number %g' ${count}`),
})

export const works = (topic, steps) => Array.from({ length: steps }, (_, n) => work(`${topic} ${n}`))

export const archivePath = (text) => /archived in (\S+\.txt)/.exec(text)?.[1]

export const archived = (text) => readFileSync(archivePath(text), 'utf8')

export const storedPath = (dsh, session, part) => join(dsh.home, 'dsh-diet', 'sessions', `${session.id}.${part}`)

export async function set(session, options) {
  for (const [name, value] of Object.entries(options)) {
    const { kind, text } = await session.command(`/diet set ${name} ${value}`)
    assert.equal(kind, 'success', text)
  }
  return session
}

/** A new session that sweeps at every request. */
export const eager = async (dsh, options) =>
  set(await dsh.session(), { timing: 'always', keepRecentSteps: 1, ...options })

export const report = async (dsh, session) => (await dsh.fetch(`api/diet/report?sessionId=${session.id}`)).json()

/** The request without its header, which names the session's own folders. */
const history = (request) => request.blocks.slice(1)

export function assertExtends(later, earlier) {
  assert.deepEqual(history(later).slice(0, history(earlier).length), history(earlier))
}

export const ownWarnings = (dsh) => dsh.warnings.filter((warning) => warning.includes('dsh-diet'))
