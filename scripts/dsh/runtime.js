// Installs the real DSH, from its makers' Python package, and the tools that `dsh plugin` runs.
import { readFileSync, realpathSync, writeFileSync } from 'node:fs'
import { join, relative } from 'node:path'
import { cached, capture, npm, pathWith, pipInstall } from '../lib/run.js'

/** As PyPI spells it. */
export const DSH_VERSION = process.env.DSH_DIET_TEST_VERSION || '0.2.1rc2'
/** pnpm needs a newer Node than this project does. */
const TOOLS = ['pnpm@11.7.0', 'node@24.21.0']
const PRINT_EXECUTABLE = 'import deepseek_harness_runtime as dsh; print(dsh.resolve_bundled_launch_args()[0])'
/** A developer's own key, home or proxy must not reach a scripted run. */
const NOT_INHERITED = /^(DEEPSEEK_|DSH_(?!DIET_)|NODE_TEST_|npm_|(https?|all)_proxy$|path$)/i

function runtime() {
  return cached(`dsh-${DSH_VERSION}`, (draft) => {
    console.error(`Installing DSH ${DSH_VERSION} and pnpm. This happens once.`)
    const python = pipInstall(join(draft, 'venv'), [`deepseek-harness-sdk==${DSH_VERSION}`])
    const executable = realpathSync(capture(python, ['-X', 'utf8', '-c', PRINT_EXECUTABLE]).trim())
    writeFileSync(join(draft, 'executable'), relative(realpathSync(draft), executable))
    npm(['install', '--silent', '--prefix', draft, ...TOOLS], { cwd: draft })
  })
}

export function dshExecutable() {
  return join(runtime(), readFileSync(join(runtime(), 'executable'), 'utf8'))
}

/** @param {string} home @returns {NodeJS.ProcessEnv} */
export function dshEnvironment(home) {
  return {
    ...Object.fromEntries(Object.entries(process.env).filter(([name]) => !NOT_INHERITED.test(name))),
    PATH: pathWith(join(runtime(), 'node_modules', '.bin')),
    DSH_HOME: home,
    DSH_TELEMETRY_MODE: 'DISABLED',
  }
}

/**
 * Runs `dsh plugin` on the web profile of a home, and returns what it printed.
 * @param {string} home @param {string[]} args @param {NodeJS.ProcessEnv} [env]
 */
export function dshPlugin(home, args, env) {
  const options = { cwd: home, env: { ...dshEnvironment(home), ...env } }
  return capture(dshExecutable(), ['plugin', '--profile', 'web', ...args], options)
}
