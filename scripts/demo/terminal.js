// Plays the demo, and prints what the model got.
import { Dsh } from '../dsh/dsh.js'
import { main } from '../lib/run.js'
import { addProject, FORCE_SWEEP, play } from './conversation.js'

/** @param {string} title */
const heading = (title) => console.log(`\n━━ ${title}`)

/** @param {string} caption @param {string} text */
function show(caption, text) {
  console.log(`\n${caption} (${text.length.toLocaleString('en')} characters):`)
  console.log(text.trimEnd().replace(/^/gm, '  │ '))
}

await main(async () => {
  console.log('Starting the real DSH with this checkout installed. The model is scripted, and its commands really run.')
  const dsh = await Dsh.boot({ prepare: addProject })
  try {
    const { before, after, report } = await play(await dsh.session())
    const [failingRun, firstRead, , secondRead] = before.results

    heading('Output: the model runs 4,000 tests, and one near the start fails')
    show('What it got', failingRun)

    heading('Repeats: it reads a file, changes one line, and reads the file again')
    console.log(`\nThe first read went whole (${firstRead.length.toLocaleString('en')} characters).`)
    show('What it got for the second', secondRead)

    heading(`Sweep: old text goes to the archive, here at once because of ${FORCE_SWEEP.join(' and ')}`)
    show('Its first thinking, before', before.texts('thinking')[0])
    show('And after', after.texts('thinking')[0])
    show('The failing test run, after', after.results[0])

    heading('/diet')
    console.log(`\n${report}\n`)
    console.log("Tokens are the scripted model's count. Left alone, a sweep waits until it pays.")
    console.log('To see all this in the web UI: npm start -- --web')
  } finally {
    await dsh.close()
  }
})
