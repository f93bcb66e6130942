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

test('Chinese has every sentence of the core, with no placeholder that the English lacks', () => {
  const folder = new URL('../../src/', import.meta.url)
  const files = readdirSync(folder, { recursive: true }).filter((name) => name.endsWith('.rs'))
  const source = files.map((name) => readFileSync(new URL(name, folder), 'utf8')).join('')
  const sentences = [...source.matchAll(/(?<!`)say!\(\s*"([\w.]+)",\s*"(.*?)"/g)]
  assert.ok(sentences.length > 50)
  for (const [, code, english] of sentences) {
    assert.ok(code in zh.said, code)
    for (const placeholder of zh.said[code].match(/\{\w+\}/g) ?? []) assert.ok(english.includes(placeholder), code)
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
