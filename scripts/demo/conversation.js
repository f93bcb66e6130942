// The demo's conversation. Only the model's words are scripted: its commands, reads and edits really run.
import { cpSync } from 'node:fs'
import { fileURLToPath } from 'node:url'
import { bash, call, read } from '../dsh/replies.js'

/** @param {import('../dsh/dsh.js').Dsh} dsh */
export function addProject(dsh) {
  cpSync(fileURLToPath(new URL('project', import.meta.url)), dsh.workspace, { recursive: true })
}

const CHECK = 'node check.js'

const FIX = [
  {
    think: `Start with the tests, to see which of them fail.
There are 4,000, so the output will be long. What matters is the name of the failing test, the value that it
expected and the value that it got. Those should tell me whether to look at the parser or at the printer.`,
    ...bash(CHECK),
  },
  {
    think: `One failure: MCMLXXXIV came out as 2074, and not 1984.
That is 90 too many. Every round trip passes, so both directions agree with each other, which suggests that they
share a wrong entry rather than wrong logic. The numeral is M, CM, L, XXX and IV. I need to see the table.`,
    ...read('roman.js'),
  },
  {
    think: `The table gives CM as 990, and it is 900.
That accounts for the 90. It also explains the round trips: numbers from 900 to 989 were written as DCD and so on,
which is bad Latin but adds up. One changed digit should mend both directions.`,
    ...call('edit', { file_path: 'roman.js', old_string: "[990, 'CM']", new_string: "[900, 'CM']" }),
  },
  { think: 'Read it back, to be sure of the edit.', ...read('roman.js') },
  { think: 'Now the whole suite again.', ...bash(CHECK) },
  'The table had CM as 990. It is 900 now, and all 4,000 tests pass.',
]

const TRY = [
  bash(`node --input-type=module -e "import { toRoman } from './roman.js'; console.log(toRoman(1999))"`),
  (/** @type {import('../dsh/model.js').Request} */ request) => `1999 is ${request.results.at(-1)?.trim()}.`,
]

/** A real session waits until a sweep pays, which takes dozens of steps. This one is too short for that. */
export const FORCE_SWEEP = ['/diet set keepRecentSteps 2', '/diet now']

/**
 * Returns the last request before the sweep and the last after it.
 * @param {import('../dsh/session.js').Session} session
 */
export async function play(session) {
  const before = await session.prompt('A test fails. Find out why, and fix it.', FIX)
  for (const line of FORCE_SWEEP) {
    const { kind, text } = await session.command(line)
    if (kind !== 'success') throw new Error(text)
  }
  const after = await session.prompt('So what is 1999?', TRY)
  return { before, after, report: (await session.command('/diet details')).text }
}
