// npm run build                the native core for this machine
// npm run build -- --wasm      the WebAssembly core instead
// npm run build -- --quick     either of them without link-time optimization, in seconds
// npm run build -- --all       the four cores that are committed; needs Linux x64 and micromamba
// npm run build -- --check     fails unless those four were built by --all from the source as it is now
import { parseArgs } from 'node:util'
import { CORE_FILES } from '../host/core/index.js'
import { buildLocal, buildPortable } from './cores/build.js'
import { NATIVE_TARGETS, stateOf } from './cores/prebuilds.js'
import { main } from './lib/run.js'

function check() {
  const faults = [...Object.keys(NATIVE_TARGETS), CORE_FILES.wasm]
    .filter((name) => stateOf(name) !== 'portable')
    .map((name) => `prebuilds/${name} is ${stateOf(name)}.`)
  if (faults.length > 0) throw new Error([...faults, 'Run: npm run build -- --all'].join('\n'))
  console.log('The four cores match their source.')
}

await main(async () => {
  const flag = /** @type {const} */ ({ type: 'boolean' })
  const { values } = parseArgs({ options: { quick: flag, wasm: flag, all: flag, check: flag } })
  if (values.all) await buildPortable()
  if (values.all || values.check) check()
  else await buildLocal(values.wasm ? 'wasm' : 'native', values.quick ? 'quick' : 'release')
})
