// Asks about text that the plugin hides behind a digest, a pointer and a gap, with the plugin and without it.
import { randomInt } from 'node:crypto'
import { callsIn, closingReply, converse, prompt, results } from './api.js'
import { trimmed } from './trimmed.js'

/** @import { Ask, Message } from './api.js' */
/** @typedef {{ needs: string, line: string, value: string, question: string }} Question `line` holds the answer. */

const MAX_STEPS = 6
const MAX_SHOWN_LINES = 700

/** New in each run, so that no answer can be guessed or remembered. */
const figure = () => String(randomInt(100_000, 1_000_000))

/** @param {number} count @param {(n: number, value: string) => string} line */
function listing(count, line) {
  const values = Array.from({ length: count }, figure)
  const lines = values.map((value, n) => line(n, value))
  return { lines, at: (/** @type {number} */ n) => ({ line: lines[n], value: values[n] }) }
}

function scenario() {
  const batches = listing(60, (n, value) => `batch ${n}: copied ${value} records`)
  const prices = listing(60, (n, value) => `price_of_item_${n} = ${value}`)
  const tests = listing(600, (n, value) => `ok ${n} - the parser reads sample ${n} (${value} ms)`)
  const turn = (/** @type {string} */ command, /** @type {string[]} */ lines) => ({
    task: `Run \`${command}\`, and then say only "Done."`,
    output: `${lines.join('\n')}\n`,
  })
  const turns = [
    turn('./copy-batches', batches.lines),
    turn('cat prices.conf', prices.lines),
    turn('cat staging.conf', ['price_of_item_0 = 1', ...prices.lines.slice(1)]),
    turn('npm test', [...tests.lines, 'not ok 600 - the parser reads an empty file', '[exit code: 1]']),
  ]
  /** @type {Question[]} */
  const questions = [
    { needs: 'a digest', ...batches.at(31), question: 'How many records did batch 31 copy?' },
    { needs: 'a pointer', ...prices.at(31), question: 'What is price_of_item_31 in staging.conf?' },
    { needs: 'a gap', ...tests.at(317), question: 'How many ms did the test of sample 317 take?' },
  ]
  return { turns, questions }
}

/** Stands in for DSH's tools. Only the archive can be opened, and no command runs. @param {any} call @param {Map<string, string>} files */
function resultOf({ name, input: { file_path, path, pattern, offset = 1, limit = MAX_SHOWN_LINES } }, files) {
  const text = files.get(file_path ?? path)
  if (name === 'bash') return 'Error: no more commands can run. Use read or grep.'
  if (text === undefined) return 'Error: no such file'
  const lines = text.trimEnd().split('\n')
  const numbered = lines.map((line, at) => `${at + 1}: ${line}`)
  if (name === 'read') return numbered.slice(offset - 1, offset - 1 + limit).join('\n') || '(no lines)'
  try {
    const wanted = new RegExp(pattern)
    return numbered.filter((_, at) => wanted.test(lines[at])).join('\n') || 'No matches found'
  } catch (error) {
    return `Error: ${error}`
  }
}

/** @param {Ask} ask @param {Message[]} history @param {Question} question @param {Map<string, string>} files */
async function answer(ask, history, { question, value }, files) {
  const messages = [...history, prompt(question)]
  const outcome = { isRight: false, isEmpty: false, requests: 0, thinking: 0 }
  while (outcome.requests < MAX_STEPS) {
    const { content } = await ask(messages)
    const textOf = (/** @type {string} */ type) =>
      content.map((part) => (part.type === type ? part[type] : '')).join('')
    const calls = callsIn(content)
    outcome.requests++
    outcome.thinking += textOf('thinking').length
    if (calls.length === 0)
      return {
        ...outcome,
        isRight: textOf('text').replaceAll(',', '').includes(value),
        isEmpty: !textOf('text').trim(),
      }
    messages.push(
      { role: 'assistant', content },
      results(calls, (call) => resultOf(call, files)),
    )
  }
  return outcome
}

/** @param {Awaited<ReturnType<typeof answer>>} outcome */
function describe({ isRight, isEmpty, requests, thinking }) {
  const verdict = isEmpty ? 'an empty reply' : isRight ? 'right' : 'not right'
  return `${verdict} after ${requests} request${requests === 1 ? '' : 's'} and ${thinking} characters of thinking`
}

/** Holds the conversation, and gives a claim and its check for each question. @param {Ask} ask */
export async function questionChecks(ask) {
  const { turns, questions } = scenario()
  const { messages } = await converse(ask, turns)
  messages.push(await closingReply(ask, messages))
  const diet = await trimmed(messages)
  /** @param {Message[]} history @param {Question} question */
  const timesShown = (history, { line }) => JSON.stringify(history).split(line).length - 1
  return questions.map((question) => ({
    claim: `the model answers a question that needs ${question.needs}`,
    async attempt() {
      if (timesShown(diet.messages, question) === timesShown(messages, question))
        throw new Error('the plugin hid nothing that the question needs')
      const [stock, ours] = [
        await answer(ask, messages, question, new Map()),
        await answer(ask, diet.messages, question, diet.files),
      ]
      const evidence = `with the plugin, ${describe(ours)}; without it, ${describe(stock)}`
      if (!ours.isRight) throw new Error(evidence)
      return evidence
    },
  }))
}
