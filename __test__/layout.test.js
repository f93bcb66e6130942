// No modules import each other in a circle.
import assert from 'node:assert/strict'
import { readdirSync, readFileSync } from 'node:fs'
import { join, parse, sep } from 'node:path'
import { test } from 'node:test'
import { build } from 'esbuild'
import { ROOT } from '../scripts/lib/run.js'

/** Takes away each module that imports none of the rest, or that none of them imports. Circles are what is left. */
function inCircles(imports) {
  for (;;) {
    const imported = new Set(imports.map(([, to]) => to))
    const importing = new Set(imports.map(([from]) => from))
    const rest = imports.filter(([from, to]) => imported.has(from) && importing.has(to))
    if (rest.length === imports.length) return [...new Set(rest.map((pair) => pair.join(' → ')))]
    imports = rest
  }
}

const filesIn = (folder, pattern) =>
  readdirSync(join(ROOT, folder), { recursive: true }).filter((name) => pattern.test(name))

test('a circle is found, and what only leads to it or from it is left out', () => {
  const imports = ['ab', 'bc', 'cd', 'db', 'de'].map((pair) => [...pair])
  assert.deepEqual(inCircles(imports), ['b → c', 'c → d', 'd → b'])
})

test('in JavaScript and TypeScript', async () => {
  const sources = (folder) => filesIn(folder, /(?<!\.d)\.(js|tsx?)$/).map((name) => join(folder, name))
  const { metafile } = await build({
    absWorkingDir: ROOT,
    entryPoints: ['index.js', ...['host', 'cli', 'client', 'scripts', 'bench'].flatMap(sources)],
    ...{ bundle: true, splitting: true, format: 'esm', platform: 'node', packages: 'external' },
    ...{ metafile: true, write: false, outdir: 'unused', loader: { '.css': 'empty', '.svg': 'empty' } },
  })
  const imports = Object.entries(metafile.inputs).flatMap(([from, file]) =>
    file.imports.map(({ path }) => [from, path]),
  )
  assert.ok(imports.some((pair) => pair.join() === 'index.js,host/plugin.js'))
  assert.deepEqual(inCircles(imports), [])
})

test("among Rust's top-level modules", () => {
  const imports = filesIn('src', /\.rs$/).flatMap((name) => {
    const from = parse(name.split(sep)[0]).name
    const code = readFileSync(join(ROOT, 'src', name), 'utf8').replace(/^\s*\/\/.*/gm, '')
    const paths = [...code.matchAll(/\bcrate::(?:\{([^;]*)\}|(\w+))/g)].flatMap(
      ([, list, one]) => one ?? list.split(','),
    )
    return paths.map((path) => [from, path.trim().split('::')[0]]).filter(([, to]) => to !== from)
  })
  assert.ok(imports.some((pair) => pair.join() === 'session,history'))
  assert.deepEqual(inCircles(imports), [])
})
