// `dsh-diet preview`: what the model would get for one command's output.
import { createReadStream } from 'node:fs'
import { codeOf, Refusal } from '../host/faults.js'
import { asLines } from './terminal.js'

/** DSH keeps no more of a command's output. */
const MAX_MEBIBYTES = 64

/** @param {string | undefined} file Standard input unless given. */
async function read(file) {
  if (file === undefined && process.stdin.isTTY) throw new Refusal('preview needs a file, or text on standard input')
  const chunks = []
  let bytes = 0
  try {
    for await (const chunk of file === undefined ? process.stdin : createReadStream(file)) {
      bytes += chunk.length
      if (bytes > MAX_MEBIBYTES << 20) throw new Refusal(`preview takes up to ${MAX_MEBIBYTES} MiB, as DSH does`)
      chunks.push(chunk)
    }
  } catch (error) {
    const cause = { ENOENT: 'does not exist', EISDIR: 'is a folder', EACCES: 'may not be read' }[codeOf(error) ?? '']
    throw cause ? new Refusal(`${file} ${cause}`) : error
  }
  return new TextDecoder().decode(Buffer.concat(chunks))
}

/** @param {import('../host/protocol.js').TextSize} size */
const sizeText = ({ chars, tokens }) =>
  `${chars.toLocaleString('en')} characters, about ${tokens.toLocaleString('en')} tokens`

/** @param {import('../host/core/index.js').Core} core @param {import('./options.js').Options} options */
export async function runPreview(core, { file, shellCommand, exitCode, settings }) {
  const request = { settings, tool: process.platform === 'win32' ? 'pwsh' : 'bash', command: shellCommand, exitCode }
  const { text, printed, stock, sent } = core.ask('previewOutput', { ...request, output: await read(file) })
  process.stdout.write(process.stdout.isTTY ? `${asLines(text)}\n` : text)
  const sizes = { 'The output': printed, 'On stock DSH': stock, 'With dsh-diet': sent }
  for (const [name, size] of Object.entries(sizes)) console.error(`${`${name}:`.padEnd(15)}${sizeText(size)}`)
}
