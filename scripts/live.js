// npm run live [-- --model NAME] [--pause SECONDS]
// Checks, with DEEPSEEK_API_KEY, that the API accepts each shape that the plugin sends and caches as it assumes, and
// that the model finds its way back to hidden text. It makes about 30 requests. No command is run, and nothing of yours is sent.
import { setTimeout } from 'node:timers/promises'
import { parseArgs } from 'node:util'
import { main } from './lib/run.js'
import { BASE_URL, converse, send } from './live/api.js'
import { questionChecks } from './live/questions.js'
import { digests, SHAPES } from './live/shapes.js'

/** The cache works in whole units, so a hit may fall this short of the shared prefix. */
const CACHE_SLACK_TOKENS = 256
const TURNS = [1, 2, 3].map((turn) => ({
  task: `Run \`cat ${turn}.log\`, and say which batch copied the most.`,
  output: Array.from({ length: 60 }, (_, n) => `batch ${turn}.${n}: copied ${(n * 7919 * turn) % 1000} records`).join(
    '\n',
  ),
}))

/** @param {string} claim @param {() => Promise<string>} attempt Resolves to its evidence, or throws. */
async function check(claim, attempt) {
  try {
    console.log(`ok      ${claim} (${await attempt()})`)
  } catch (error) {
    console.log(`FAILED  ${claim} (${error instanceof Error ? error.message : error})`)
    process.exitCode = 1
  }
}

/** @param {{ cached: number, sent: number }} usage @param {number} shared */
function hitOf({ cached, sent }, shared) {
  const evidence = `${cached} of ${sent} tokens cached; at least ${shared} were sent before`
  if (cached < shared - CACHE_SLACK_TOKENS) throw new Error(evidence)
  return evidence
}

await main(async () => {
  const { values } = parseArgs({
    options: { model: { type: 'string', default: 'deepseek-flash' }, pause: { type: 'string', default: '5' } },
  })
  if (!process.env.DEEPSEEK_API_KEY?.trim()) throw new Error('Set DEEPSEEK_API_KEY. The check costs a few cents.')
  if (!(Number(values.pause) >= 0)) throw new Error('--pause takes a number of seconds')
  /** @type {import('./live/api.js').Ask} */
  const ask = (messages) => send(values.model, messages)

  console.log(`Holding a short conversation with ${values.model} at ${BASE_URL}`)
  const { messages, asked } = await converse(ask, TURNS)
  const [, middle, last] = asked
  // The provider needs a moment to fill its cache.
  await setTimeout(Number(values.pause) * 1000)

  await check('an extended request hits its prefix', async () => hitOf(await ask(messages), last.sent))
  await check('after a rewrite, the part before the first change still hits', async () => {
    const rewritten = [...messages.slice(0, middle.resultAt), ...digests(messages.slice(middle.resultAt))]
    return hitOf(await ask(rewritten), middle.sent)
  })
  for (const [name, change] of Object.entries(SHAPES)) {
    await check(`the API accepts ${name}`, async () => {
      const changed = change(messages)
      if (JSON.stringify(changed) === JSON.stringify(messages)) throw new Error('the model wrote nothing to change')
      return `${(await ask(changed)).sent} tokens sent`
    })
  }
  for (const { claim, attempt } of await questionChecks(ask)) await check(claim, attempt)
})
