// npm start           plays a short scripted conversation on the real DSH, and prints what the model got
// npm start -- --web  shows it in DSH's web UI; with DEEPSEEK_API_KEY set, the real model answers instead
import { fileURLToPath } from 'node:url'
import { parseArgs } from 'node:util'
import { serve } from './demo/web.js'
import { workingTreeHome } from './dsh/home.js'
import { runNodeOffline } from './lib/offline.js'
import { main } from './lib/run.js'

await main(() => {
  const { values } = parseArgs({ options: { web: { type: 'boolean' } } })
  if (values.web) return serve()
  // Whatever needs a registry has to happen before the network goes.
  workingTreeHome()
  process.exitCode = runNodeOffline([fileURLToPath(new URL('demo/terminal.js', import.meta.url))])
})
