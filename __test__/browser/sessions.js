// Scripted sessions with something for the UI to show.
import { bash, read } from '../support/dsh.js'

/** Lets a sweep take everything but the latest step. */
export const EAGER = { keepRecentSteps: 1 }

export const END_OF_THOUGHT = 'That settles where the fault is.'
const THOUGHT = `First the inventory.\n${'Each shelf has to be counted before the total means anything. '.repeat(40)}${END_OF_THOUGHT}`

export const BURIED_LINE = 'shelf 100 holds 700 walnuts'

export const lines = (count, line) => Array.from({ length: count }, (_, index) => `${line(index)}\n`).join('')

/** Old thinking and an old result, which a sweep may take but the planner has not yet. */
export async function sweepable(dsh) {
  const session = await dsh.session()
  dsh.write(
    'shelves.txt',
    lines(200, (index) => `shelf ${index} holds ${index * 7} walnuts`),
  )
  await session.prompt('Count the walnuts', [
    { think: THOUGHT, ...bash('sort -k2 -n shelves.txt') },
    bash('true'),
    'Counted.',
  ])
  await session.prompt('Thanks')
  return session
}

export async function swept(dsh) {
  const session = await sweepable(dsh)
  await session.command('/diet now')
  await session.prompt('Go on')
  return session
}

/** A file read twice, which saves tokens and costs no cache. */
export function rereading(dsh) {
  const file = dsh.write(
    'ledger.txt',
    lines(400, (index) => `entry ${index} moves ${index * 13} crates to the depot`),
  )
  return [read(file), bash('true'), read(file), 'Read twice.']
}

/** A session whose first result is `text`, printed by a command and cut. */
export async function cut(dsh, text, ending = 'exit 1') {
  const session = await dsh.session()
  dsh.write('job.out', text)
  dsh.write('job.sh', `cat job.out; ${ending}`)
  await session.prompt('Run it', [bash('sh job.sh'), bash('true'), 'It ran.'])
  return session
}

export const testLog = (count, topic = 'orders') =>
  lines(count, (n) => `tests/test_${topic}.py::test_case_${n} ${n === 450 ? 'FAILED' : 'PASSED'} in 0.${n}s`)

/** A session whose watchdog has tripped: the provider refuses a swept request twice, and takes the original. */
export async function refused(dsh) {
  const session = await sweepable(dsh)
  await session.command('/diet now')
  const refusal = { status: 400, message: 'Invalid thinking block.' }
  await session.prompt('Go on', [refusal, refusal, 'Done.'])
  return session
}
