// The Python build of DSH cannot start its web UI, because one bundled package does not find another. Run inside DSH
// as a plugin, this copies both out of the executable, so that they can be installed side by side.
import fs from 'node:fs'
import { basename, dirname, join } from 'node:path'

export const MISPLACED = [
  'dsh-web-app/node_modules/@deepseek-ai/dsh-api-workspace-controller',
  'dsh-host-directory-picker-browse/node_modules/@deepseek-ai/dsh-host-directory-picker',
]

/**
 * The executable's file system has no `cp`.
 * @param {string} from @param {string} to
 */
function copy(from, to) {
  if (!fs.statSync(from).isDirectory()) return fs.writeFileSync(to, fs.readFileSync(from))
  fs.mkdirSync(to, { recursive: true })
  for (const name of fs.readdirSync(from)) if (name !== 'node_modules') copy(join(from, name), join(to, name))
}

/** @param {unknown} _ctx @param {{ folder: string }} config */
export function apply(_ctx, { folder }) {
  const bundled = join(dirname(process.argv[1]), 'node_modules/@deepseek-ai/dsh/node_modules/@deepseek-ai')
  for (const path of MISPLACED) {
    const target = join(folder, basename(path))
    copy(join(bundled, path), target)
    const file = join(target, 'package.json')
    const manifest = JSON.parse(fs.readFileSync(file, 'utf8'))
    for (const key of ['dependencies', 'devDependencies', 'peerDependencies', 'files']) delete manifest[key]
    fs.writeFileSync(file, JSON.stringify(manifest))
  }
  process.exit(0)
}
