import assert from 'node:assert/strict'
import { readdirSync, readFileSync } from 'node:fs'
import { test } from 'node:test'

const [en, zh] = ['en', 'zh'].map((name) =>
  JSON.parse(readFileSync(new URL(`../../locale/${name}.json`, import.meta.url))),
)

test('Chinese has every English string, with the same placeholders', () => {
  const outline = ({ meta, ui }) =>
    Object.entries({ ...meta, ...ui }).map(([key, text]) => [key, text.match(/\{\w+\}/g)?.sort()])
  assert.deepEqual(outline(zh), outline(en))
})

/** Plurals, which Chinese lacks, and what is only logged as text. */
const ENGLISH_ONLY = /^(verbatim$|(unit|table|text|log)\.)/

const placeholders = (text) => [...new Set(text.match(/(?<=\{)\w+(?=\})/g))]

test('Chinese has every sentence of the core and the host, with no placeholder that the English lacks', () => {
  for (const [code, english] of Object.entries(en.said).filter(([code]) => !ENGLISH_ONLY.test(code))) {
    assert.ok(code in zh.said, code)
    for (const name of placeholders(zh.said[code])) assert.ok(placeholders(english).includes(name), code)
  }
})

const source = ['src', 'host'].flatMap((name) => {
  const folder = new URL(`../../${name}/`, import.meta.url)
  const files = readdirSync(folder, { recursive: true }).filter((file) => /\.(rs|js)$/.test(file))
  return files.map((file) => readFileSync(new URL(file, folder), 'utf8'))
})

test('each unit, part and activity that a sentence names has its English', () => {
  const uses = {
    unit: /counted\([^;]*?, "(\w+)"\)/g,
    part: /\.start\('([^']+)'/g,
    doing: /\.(?:fault|guard)\('([^']+)'/g,
  }
  const entry = readFileSync(new URL('../../index.js', import.meta.url), 'utf8')
  // Markers are for the model, and have a `counted` of their own.
  const forPeople = [entry, ...source.filter((file) => !file.includes('\nfn counted('))].join('')
  for (const [group, use] of Object.entries(uses)) {
    const names = [...forPeople.matchAll(use)].map(([, name]) => name)
    assert.ok(names.length > 5, group)
    for (const name of names) assert.ok(`${group}.${name}` in en.said, `${group}.${name}`)
  }
})

test('each sentence that is said has its English, and is given every value that it takes', () => {
  const uses = [...source.join('').matchAll(/(?<!`)\bsay!?\(\s*["']([\w.]+)["'](?=([^;]*?)(?:;|\bsay!?\(|\n\}))/g)]
  assert.ok(uses.length > 100)
  for (const [, code, given] of uses) {
    assert.ok(code in en.said, code)
    for (const name of placeholders(en.said[code])) assert.match(given, new RegExp(`\\b${name}( =|[,:]| })`), code)
  }
})

test("each rule's switch says that it takes something away", () => {
  const labels = Object.entries(en.ui).filter(([key]) => key.startsWith('switch.'))
  assert.equal(labels.length, 7)
  for (const [, label] of labels) assert.match(label, /^(Remove|Trim) /)
})

test('nothing presents trimming as privacy, since DSH may upload the untrimmed log', () => {
  assert.doesNotMatch(JSON.stringify([en, zh]), /priva|secret|隐私|保密/i)
})
