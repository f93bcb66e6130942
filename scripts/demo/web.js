// Serves DSH's web UI with this checkout installed, until Ctrl+C.
import { once } from 'node:events'
import { Dsh } from '../dsh/dsh.js'
import { addProject, play } from './conversation.js'

export async function serve() {
  const { DEEPSEEK_API_KEY, DEEPSEEK_BASE_URL } = process.env
  const interrupted = Promise.race(['SIGINT', 'SIGTERM', 'SIGHUP'].map((signal) => once(process, signal)))
  // A real model is not scripted, so it gets DSH's usual sandbox.
  const real = { env: { DEEPSEEK_API_KEY, DEEPSEEK_BASE_URL }, permission: /** @type {const} */ ('workspace-write') }
  const dsh = await Dsh.boot({ prepare: addProject, open: process.stdout.isTTY, ...(DEEPSEEK_API_KEY && real) })
  try {
    const session = await dsh.session()
    if (DEEPSEEK_API_KEY) {
      console.log('This is the real model, on your key. Try: "Run node check.js, and fix what fails."')
    } else {
      dsh.model.defaults.title = 'Fix the failing test'
      dsh.model.defaults.step = 'I am a scripted model. Set DEEPSEEK_API_KEY and start again to talk to a real one.'
      await play(session)
      console.log(`Open the session "${dsh.model.defaults.title}", then its Diet tab.`)
    }
    console.log(`\n  ${dsh.url}\n\nCtrl+C stops DSH and deletes its scratch home, with every session in it.`)
    await interrupted
  } finally {
    await dsh.close()
  }
}
