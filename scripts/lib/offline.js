// DSH's defaults name outside hosts, so scripted runs get a network with nothing but loopback where Linux allows it.
import { spawnSync } from 'node:child_process'

const UNSHARE = ['--map-root-user', '--net', '--mount', 'sh', '-c', 'ip link set lo up && exec "$@"', 'sh']

/**
 * Runs Node with these arguments and returns its exit code.
 * @param {string[]} args
 */
export function runNodeOffline(args) {
  const isolated = process.platform === 'linux' && spawnSync('unshare', [...UNSHARE, 'true']).status === 0
  const [program, ...rest] = [...(isolated ? ['unshare', ...UNSHARE] : []), process.execPath, ...args]
  return spawnSync(program, rest, { stdio: 'inherit' }).status ?? 1
}
