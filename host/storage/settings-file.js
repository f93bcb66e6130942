// Our row in DSH's settings file. DSH's own store drops comments and lines that it does not know, so we edit it
// ourselves.
import { readFileSync } from 'node:fs'
import { isDeepStrictEqual } from 'node:util'
import { attempt, Refusal, say } from '../faults.js'
import { StoredFile } from './stored.js'

/** @import { Context } from '../dsh.js' */
/** @import { SettingsPatch } from '../protocol.js' */
/** @typedef {{ ctx: Context, core: import('../core/index.js').Core, config: { get(): SettingsPatch } }} Plugin */

const EXPRESSION = { tag: 'tag:yaml.org,2002:js', resolve: (/** @type {string} */ source) => source }

/** @param {Plugin} plugin @returns {import('../protocol.js').Sentence[]} */
export function settingsMistakes({ ctx, core }) {
  const [editor, { id: row, config: inForce = null }] = [
    ctx.get('configEditor'),
    ctx.fiber?.entry?.options ?? { id: '' },
  ]
  const path = editor?.documentPath ?? 'cordis.patch.yml'
  const written = attempt(() => editor?.configuration().find(({ entry }) => entry.options.id === row)?.override ?? null)
  const text = attempt(() => readFileSync(path, 'utf8')).value ?? ''
  const inFile = core.ask('settingsFileMistakes', { path, text, row, config: written.value ?? null })
  if (!written.failure)
    return inFile.length > 0 ? inFile : core.ask('settingsFileMistakes', { path, text: '', row, config: inForce })
  return [say('settingsUnreadable', { cause: written.failure.split('\n')[0] })]
}

/**
 * The file's text with our options changed. An option that goes leaves its comments behind.
 * @param {typeof import('yaml')} yaml @param {string} text @param {Context['fiber']['entry']['options']} entry
 * @param {SettingsPatch} patch
 */
export function edited(yaml, text, { id, config: inForce }, patch) {
  /** @type {import('yaml').Document} */
  const document = yaml.parseDocument(text, { customTags: [EXPRESSION] })
  if (document.errors[0])
    throw new Refusal(say('unsaved.yaml', { cause: document.errors[0].message.split('\n')[0] }), 409)
  const rows = document.contents ?? Object.assign(document, { contents: document.createNode([]) }).contents
  if (!yaml.isSeq(rows)) throw new Refusal(say('unsaved.notList'), 409)
  rows.flow = false
  const ours = rows.items.filter((row) => yaml.isMap(row) && row.get('id') === id && !row.has('insert'))
  const row = /** @type {import('yaml').YAMLMap} */ (ours.at(-1) ?? document.createNode({ id }))
  if (ours.length === 0) rows.add(row)
  // A row's config takes the place of every earlier one.
  const given = row.get('config', true)
  if (!row.get('config'))
    row.set('config', Object.assign(document.createNode({ ...inForce }), { comment: given?.comment }))
  const config = row.get('config')
  if (!yaml.isMap(config)) throw new Refusal(say('unsaved.mistake'), 409)
  for (const [name, value] of Object.entries(patch)) {
    const pair = config.items.find(({ key }) => String(key) === name)
    /** @type {string[]} */
    const comments = []
    for (const node of [pair?.key, pair?.value].filter(yaml.isNode)) {
      yaml.visit(node, {
        Node: (_, { commentBefore, comment }) =>
          void comments.push(...[commentBefore, comment].filter((it) => it != null)),
      })
    }
    if (pair && value !== null && yaml.isScalar(pair.value) && !pair.value.tag && !Array.isArray(value)) {
      pair.value = Object.assign(new yaml.Scalar(value), {
        comment: pair.value.comment,
        commentBefore: pair.value.commentBefore,
      })
      continue
    }
    config.delete(name)
    if (value !== null) config.set(name, document.createNode(value))
    if (comments.length > 0) row.comment = [row.comment ?? [], comments].flat().join('\n')
  }
  if (!/\bconfig: *\{/.test(text) || config.items.length === 0) config.flow = config.items.length === 0
  const result = document.toString({ lineWidth: 0 })
  return text.includes('\r\n') ? result.replace(/\r?\n/g, '\r\n') : result
}

/**
 * Runs `work` while DSH's editor holds its lock and has applied the file as it is. It is stopped before it writes.
 * @param {Context} ctx @param {() => void} work
 */
async function whileLocked(ctx, work) {
  const done = new Error('done')
  const stop = () => {
    work()
    throw done
  }
  await ctx
    .get('configEditor')
    ?.edit(ctx.fiber.entry, stop)
    .catch((error) => error === done || Promise.reject(error))
}

/** @param {Plugin} plugin @param {SettingsPatch} patch */
export async function saveForAllSessions({ ctx, core, config }, patch) {
  const path = ctx.get('configEditor')?.documentPath
  const yaml = await import('yaml').catch(() => undefined)
  if (!path || !yaml) throw new Refusal(say('unsaved.host'), 409)
  const file = new StoredFile(path)
  let [before, after] = ['', '']
  await whileLocked(ctx, () => {
    const { text = '', error } = file.read()
    if (error) throw new Error(error)
    ;[before, after] = [text, edited(yaml, text, ctx.fiber.entry.options, patch)]
    file.replace(after)
  })
  const undo = () => file.rewrite((text) => (text === after ? before : text))
  await whileLocked(ctx, () => {}).catch((error) =>
    Promise.resolve()
      .then(undo)
      .then(() => Promise.reject(error)),
  )
  const [now, wanted] = [config.get(), { ...config.get(), ...patch }].map(
    (global) => core.ask('resolveSettings', global).settings,
  )
  if (isDeepStrictEqual(now, wanted)) return
  await whileLocked(ctx, undo)
  throw new Refusal(say('unsaved.overridden'), 409)
}
