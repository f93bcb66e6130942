// The command line. The core checks the values of options.
import { homedir } from 'node:os'
import { join, resolve } from 'node:path'
import { parseArgs } from 'node:util'
import { messageOf, Refusal } from '../host/faults.js'

/** @typedef {NonNullable<ReturnType<typeof readOptions>>} Options */

export const HELP = `Usage: dsh-diet forecast [--home DIR] [--days N] [--level NAME] [--json]
       dsh-diet report   [--home DIR] [--days N] [--json]
       dsh-diet preview  [FILE] [--command 'TEXT'] [--exit-code N]

  forecast   what dsh-diet would have saved on the sessions that ran without it
  report     what it did save, by day, workspace, model and rule
  preview    what the model would get for a command's output, read from FILE or standard input

  --home DIR         DSH's home. The default is $DSH_HOME, or else ~/.dsh
  --days N           only the requests of the last N days
  --level NAME       careful, balanced or lean: the level whose details are shown
  --currency CODE    USD or CNY
  --set NAME=VALUE   any option of the plugin, such as prices=my-model=0.1/1/4. May be repeated
  --json             one line of JSON in place of the tables
  --command 'TEXT'   the command that printed the output. The default is an unknown program
  --exit-code N      how that command ended. The default is 0

All three only read, and nothing leaves this machine.`

const FLAGS = /** @type {const} */ ({
  home: { type: 'string' },
  days: { type: 'string' },
  level: { type: 'string' },
  currency: { type: 'string' },
  set: { type: 'string', multiple: true },
  json: { type: 'boolean' },
  command: { type: 'string' },
  'exit-code': { type: 'string' },
  help: { type: 'boolean', short: 'h' },
})

/** The flags that each command takes. @type {Record<string, string[]>} */
const COMMANDS = {
  forecast: ['home', 'days', 'level', 'currency', 'set', 'json'],
  report: ['home', 'days', 'currency', 'set', 'json'],
  preview: ['command', 'exit-code', 'set'],
}

/** @param {string} mistake */
const refusal = (mistake) => new Refusal(`${mistake}. See dsh-diet --help`)

/** @param {string[]} args */
function parse(args) {
  try {
    return parseArgs({ args, options: FLAGS, allowPositionals: true })
  } catch (error) {
    throw refusal(messageOf(error).split(/\.\s/)[0])
  }
}

/** Undefined where help is asked for. @param {import('../host/core/index.js').Core} core @param {string[]} args */
export function readOptions(core, args) {
  const { values, positionals } = parse(args)
  const command = positionals[0]?.toLowerCase() ?? 'help'
  if (values.help || command === 'help') return undefined
  if (!Object.hasOwn(COMMANDS, command)) throw refusal(`"${positionals[0]}" is not forecast, report or preview`)
  const [file, extra] = command === 'preview' ? positionals.slice(1) : [undefined, positionals[1]]
  if (extra !== undefined) throw refusal(`${command} takes no "${extra}"`)
  const foreign = Object.keys(values).find((flag) => !COMMANDS[command].includes(flag))
  if (foreign) throw refusal(`${command} takes no --${foreign}`)
  const exitCode = values['exit-code'] ?? '0'
  if (!/^-?\d{1,10}$/.test(exitCode)) throw refusal(`--exit-code must be a whole number, not "${exitCode}"`)
  if (values.home === '') throw refusal('--home needs a folder')
  if (values.days !== undefined && !/^0*[1-9]\d{0,5}$/.test(values.days))
    throw refusal(`--days must be a whole number from 1 to 999999, not "${values.days}"`)

  const typed = (values.set ?? []).map((pair) => /^([^=]+)=(.*)$/s.exec(pair)?.slice(1) ?? [pair])
  for (const name of /** @type {const} */ (['level', 'currency']))
    if (values[name] !== undefined) typed.push([name, values[name]])
  /** @type {import('../host/protocol.js').SettingsPatch} */
  const settings = {}
  for (const [name, text] of typed) {
    if (text === undefined) throw refusal(`--set takes NAME=VALUE, not "${name}"`)
    Object.assign(settings, core.ask('readSetting', { name, text }))
  }
  const days = values.days === undefined ? undefined : Number(values.days)
  const home = values.home ?? (process.env.DSH_HOME?.trim() || join(homedir(), '.dsh'))
  return {
    command,
    home: resolve(home.replace(/^~(?=$|[\\/])/, homedir)),
    period: { now: Date.now(), utcOffset: -new Date().getTimezoneOffset(), days },
    within: days === undefined ? '' : ` in the last ${days === 1 ? 'day' : `${days} days`}`,
    settings,
    level: core.ask('resolveSettings', settings).settings.level,
    json: values.json === true,
    file: file === '-' ? undefined : file,
    shellCommand: values.command ?? '',
    exitCode: Number(exitCode),
  }
}
