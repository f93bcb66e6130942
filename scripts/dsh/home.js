// DSH homes to copy from: a stock one, and one for each state of the working tree. A copy takes milliseconds.
import { createHash } from 'node:crypto'
import { cpSync, existsSync, mkdirSync, readdirSync, readFileSync, statSync, writeFileSync } from 'node:fs'
import { basename, join } from 'node:path'
import { CACHE, cached, capture, ROOT, remove } from '../lib/run.js'
import { DSH_VERSION, dshEnvironment, dshExecutable, dshPlugin } from './runtime.js'
import { MISPLACED } from './web-repair.js'

export const HOMES = join(CACHE, 'homes')
const STALE_MS = 24 * 60 * 60 * 1000

function repairPackages() {
  const folder = cached(`web-repair-${DSH_VERSION}`, (draft) => {
    const patch = join(draft, 'patch.yml')
    const row = { id: 'repair', name: new URL('web-repair.js', import.meta.url).href, config: { folder: draft } }
    writeFileSync(patch, JSON.stringify([{ insert: [row] }, { id: 'llm', disabled: true }]))
    capture(dshExecutable(), ['--profile', 'sdk', '--patch', patch], { env: dshEnvironment(join(draft, 'home')) })
  })
  return MISPLACED.map((path) => `file:${join(folder, basename(path))}`)
}

/** What an install takes from the working tree, as paths from its root. */
export function shippedPaths() {
  /** @type {{ files: string[] }} */
  const { files } = JSON.parse(readFileSync(join(ROOT, 'package.json'), 'utf8'))
  return ['package.json', ...files].filter((path) => existsSync(join(ROOT, path)))
}

function workingTreeState() {
  const hash = createHash('sha256').update(DSH_VERSION)
  for (const path of shippedPaths().map((name) => join(ROOT, name))) {
    const inside = statSync(path).isDirectory() ? readdirSync(path, { recursive: true, encoding: 'utf8' }) : ['']
    for (const file of inside.map((name) => join(path, name))) {
      const { size, mtimeMs } = statSync(file)
      hash.update(`${file} ${size} ${mtimeMs}\n`)
    }
  }
  return hash.digest('hex').slice(0, 16)
}

/**
 * pnpm's lockfile holds relative paths, so every home sits at the same depth: homes/NAME/home.
 * @param {string} name @param {(home: string) => void} fill
 */
function cachedHome(name, fill) {
  const folder = cached(`homes/${name}`, (draft) => {
    mkdirSync(join(draft, 'home'))
    fill(join(draft, 'home'))
  })
  return join(folder, 'home')
}

function removeStaleHomes() {
  for (const name of readdirSync(HOMES).filter((name) => /^(tree|run)-/.test(name))) {
    const changed = statSync(join(HOMES, name), { throwIfNoEntry: false })?.mtimeMs ?? 0
    if (Date.now() - changed > STALE_MS) remove(join(HOMES, name))
  }
}

export function stockHome() {
  return cachedHome(`stock-${DSH_VERSION}`, (home) => dshPlugin(home, ['add', ...repairPackages()]))
}

export function workingTreeHome() {
  return cachedHome(`tree-${workingTreeState()}`, (home) => {
    cpSync(stockHome(), home, { recursive: true })
    dshPlugin(home, ['add', `file:${ROOT}`])
    removeStaleHomes()
  })
}
