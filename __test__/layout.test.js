// No modules import each other in a circle.
import assert from 'node:assert/strict'
import { readdirSync, readFileSync } from 'node:fs'
import { join, sep } from 'node:path'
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

/** The paths that a piece of Rust names from `crate` or `super`, each from the root of the crate. */
function pathsIn(code, module) {
  const found = code.replace(/^\s*\/\/.*/gm, '').split('#[cfg(test)]\nmod tests {')[0]
  return [...found.matchAll(/\b(crate::|(?:super::)+)((?:\w+::)*)(?:\{([^;]*)\}|(\w+))/g)].flatMap(
    ([, root, middle, list, last]) => {
      const base = root === 'crate::' ? [] : module.slice(0, -root.split('::').length + 1)
      return (list?.split(',') ?? [last]).map((end) => [...base, ...`${middle}${end.trim()}`.split('::')])
    },
  )
}

test("among Rust's modules, at every depth", () => {
  const moduleOf = (name) => name.replace(/(.mod)?\.rs$/, '').split(sep)
  const files = filesIn('src', /\.rs$/).filter((name) => !moduleOf(name).includes('tests'))
  const modules = new Set(files.map((name) => moduleOf(name).join('::')))
  const imports = files.flatMap((name) => {
    const from = moduleOf(name)
    const code = readFileSync(join(ROOT, 'src', name), 'utf8')
    const children = [...code.matchAll(/^(?:pub )?use (\w+)::/gm)].map(([, child]) => [...from, child])
    const paths = [...pathsIn(code, from), ...children.filter((child) => modules.has(child.join('::')))]
    // Each import is one between the two modules in which the paths part, or between a module and its own child.
    return paths.map((to) => {
      while (!modules.has(to.join('::')) && to.length > 0) to.pop()
      let shared = 0
      while (shared < from.length && from[shared] === to[shared]) shared++
      return [from, to].map((path) => path.slice(0, shared + 1).join('::'))
    })
  })
  for (const pair of ['session,history', 'output::cut,output::section', 'output::lines::gaps,output::lines::reading'])
    assert.ok(
      imports.some((found) => found.join() === pair),
      pair,
    )
  assert.deepEqual(inCircles(imports.filter(([from, to]) => from !== to)), [])
})
