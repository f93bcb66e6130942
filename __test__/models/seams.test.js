// A DSH that lacks something we use still starts, and loses only the part that needs it.
import assert from 'node:assert/strict'
import { readFileSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { test } from 'node:test'
import { lines, report } from '../history/support.js'
import { bash, boot, read } from '../support/dsh.js'

/** Makes the installed plugin import `source` in place of one of DSH's packages, or nothing at all. */
function replacePackage({ pluginFolder }, name, source) {
  if (source) writeFileSync(join(pluginFolder, 'stand-in.js'), source)
  for (const file of ['index.js', 'host/plugin.js'].map((file) => join(pluginFolder, file))) {
    writeFileSync(
      file,
      readFileSync(file, 'utf8').replaceAll(`'${name}'`, source ? "'./stand-in.js'" : "'./absent.js'"),
    )
  }
}

async function whatRuns(dsh) {
  dsh.write('notes.txt', lines('note', 80))
  const session = await dsh.session()
  const steps = [bash('seq -f "step %g done" 20000'), read('notes.txt'), read('notes.txt')]
  const [noisy, first, second] = (await session.prompt('Go.', steps)).results
  const { text } = await session.command('/diet')
  return { session, text, runs: { output: noisy.length <= 32_000, repeats: second !== first } }
}

const WITHOUT_VOLATILE = `const schema = new Proxy(() => schema, { get: (_, name) => (name === 'volatile' ? undefined : schema) })
export default schema`

test('without the marks on requests, Output runs and /diet says what does not', async () => {
  const dsh = await boot({ prepare: (dsh) => replacePackage(dsh, '@deepseek-ai/dsh-llm', 'export {}') })
  const { session, text, runs } = await whatRuns(dsh)
  assert.deepEqual(runs, { output: true, repeats: false })
  assert.match(text, /Repeats and sweeps: off on this DSH/)
  assert.deepEqual(new Set((await report(dsh, session)).paused.map(({ reason }) => reason)), new Set(['host']))
})

test('without live settings and without the catalogue, everything runs by the settings file', async () => {
  const prepare = (dsh) => {
    replacePackage(dsh, '@deepseek-ai/schemastery', WITHOUT_VOLATILE)
    replacePackage(dsh, '@earendil-works/pi-ai/providers/all')
  }
  const dsh = await boot({ settings: { trimOutput: false }, prepare })
  assert.deepEqual((await whatRuns(dsh)).runs, { output: false, repeats: true })

  await dsh.stop()
  writeFileSync(join(dsh.home, 'profiles', 'web', 'cordis.patch.yml'), '- id: dsh-diet\n  config: { colour: 1 }\n')
  await dsh.start()
  const { text, runs } = await whatRuns(dsh)
  assert.deepEqual(runs, { output: true, repeats: true })
  assert.match(text, /ignores .*unknown option "colour"/)
})
