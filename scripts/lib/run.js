// Running other programs, and the folders that the scripts work in.
import { spawnSync } from 'node:child_process'
import { existsSync, mkdirSync, mkdtempSync, renameSync, rmSync } from 'node:fs'
import { homedir } from 'node:os'
import { delimiter, dirname, join } from 'node:path'
import { fileURLToPath } from 'node:url'

export const ROOT = fileURLToPath(new URL('../..', import.meta.url))
export const CACHE = join(process.env.XDG_CACHE_HOME || join(homedir(), '.cache'), 'dsh-diet')
export const WINDOWS = process.platform === 'win32'

/** @typedef {import('node:child_process').SpawnSyncOptions} Options */

/**
 * Runs a program to its end and returns its stdout. A failure throws, with all that the program printed.
 * @param {string} program @param {string[]} args @param {Options} [options]
 */
export function capture(program, args, options) {
  const result = spawnSync(program, args, { cwd: ROOT, maxBuffer: 1 << 28, ...options, encoding: 'utf8' })
  if (result.error) throw new Error(`cannot run ${program}: ${result.error.message}`)
  if (result.status !== 0) {
    const printed = `${result.stdout ?? ''}${result.stderr ?? ''}`
    throw new Error(`${program} ${args.join(' ')} failed (${result.signal ?? result.status})\n${printed}`)
  }
  return result.stdout ?? ''
}

/**
 * As `capture`, with the output shown as it comes.
 * @param {string} program @param {string[]} args @param {Options} [options]
 */
export function run(program, args, options) {
  capture(program, args, { stdio: ['ignore', 'inherit', 'inherit'], ...options })
}

/**
 * On Windows npm is a batch file, which only a shell can start.
 * @param {string[]} args @param {Options} [options]
 */
export function npm(args, options) {
  return capture('npm', WINDOWS ? args.map((arg) => `"${arg}"`) : args, { shell: WINDOWS, ...options })
}

/** @param {string[]} folders */
export function pathWith(...folders) {
  return [...folders, process.env.PATH].join(delimiter)
}

/** @param {string} path */
export function remove(path) {
  rmSync(path, { recursive: true, force: true, maxRetries: 5 })
}

/**
 * A folder in the cache, filled on first use. It appears whole or not at all, so processes may race for it.
 * @param {string} name @param {(draft: string) => void} fill
 */
export function cached(name, fill) {
  const folder = join(CACHE, name)
  if (existsSync(folder)) return folder
  mkdirSync(dirname(folder), { recursive: true })
  const draft = mkdtempSync(`${folder}.draft-`)
  try {
    fill(draft)
    renameSync(draft, folder)
  } catch (error) {
    if (!existsSync(folder)) throw error
  } finally {
    remove(draft)
  }
  return folder
}

/**
 * Makes a Python environment with these packages, and returns its interpreter.
 * @param {string} folder @param {string[]} packages
 */
export function pipInstall(folder, packages) {
  capture(WINDOWS ? 'python' : 'python3', ['-m', 'venv', folder])
  const python = join(folder, WINDOWS ? 'Scripts' : 'bin', 'python')
  capture(python, ['-m', 'pip', 'install', '--quiet', ...packages])
  return python
}

/**
 * Runs a script's work, and reports a failure as a message rather than a stack.
 * @param {() => unknown} work
 */
export async function main(work) {
  try {
    await work()
  } catch (error) {
    console.error(error instanceof Error ? error.message : error)
    process.exitCode = 1
  }
}
