// The tests need cores and a client.js that match the source. Git tracks those, so stale ones are rebuilt in a copy.
import { spawnSync } from 'node:child_process'
import { cpSync, existsSync, symlinkSync } from 'node:fs'
import { join } from 'node:path'
import { CORE_FILES } from '../../host/core/index.js'
import { buildLocal } from '../cores/build.js'
import { stateOf } from '../cores/prebuilds.js'
import { capture, ROOT, remove, run } from './run.js'

const COPY = join(ROOT, 'target', 'test-tree')
const LOCAL_CORES = join(ROOT, 'target', 'local-cores')
const BUILD_CLIENT = join('scripts', 'build-client.js')

/** @param {'native' | 'wasm'} kind @param {string} [folder] */
const isFresh = (kind, folder) => ['portable', 'local'].includes(stateOf(CORE_FILES[kind], folder))

/** The root of a tree in which these cores and the client are fresh. @param {('native' | 'wasm')[]} kinds */
export async function freshTree(kinds) {
  const stale = kinds.filter((kind) => !isFresh(kind))
  const hasFreshClient = spawnSync(process.execPath, [BUILD_CLIENT, '--check'], { cwd: ROOT }).status === 0
  if (stale.length === 0 && hasFreshClient) return ROOT

  remove(COPY)
  const paths = capture('git', ['ls-files', '-z', '--cached', '--others', '--exclude-standard']).split('\0')
  for (const path of paths.filter((path) => path && existsSync(join(ROOT, path)))) {
    cpSync(join(ROOT, path), join(COPY, path), { preserveTimestamps: true })
  }
  symlinkSync(join(ROOT, 'node_modules'), join(COPY, 'node_modules'), 'junction')
  for (const kind of stale) {
    if (!isFresh(kind, LOCAL_CORES)) await buildLocal(kind, 'quick', LOCAL_CORES)
    for (const name of [CORE_FILES[kind], `${CORE_FILES[kind]}.sha256`]) {
      cpSync(join(LOCAL_CORES, name), join(COPY, 'prebuilds', name), { preserveTimestamps: true })
    }
  }
  if (!hasFreshClient) run(process.execPath, [BUILD_CLIENT], { cwd: COPY })
  return COPY
}
