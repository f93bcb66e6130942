// Builds the native core for this machine.
import { execFileSync } from 'node:child_process'
import { copyFileSync, mkdirSync, rmSync } from 'node:fs'

const profile = process.argv.includes('--quick') ? 'quick' : 'release'
execFileSync('cargo', ['build', '--profile', profile], { stdio: 'inherit' })
const core = `prebuilds/${process.platform}-${process.arch}.node`
mkdirSync('prebuilds', { recursive: true })
rmSync(core, { force: true })
copyFileSync(`target/${profile}/libdsh_diet.so`, core)
