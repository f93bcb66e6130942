// Bundles client/ into client.js. With --check, fails when client.js differs from a fresh build.

import { readFileSync, writeFileSync } from 'node:fs'
import { fileURLToPath } from 'node:url'
import { build } from 'esbuild'

const root = new URL('..', import.meta.url)
const bundle = new URL('client.js', root)

// DSH wants a script that hands it a factory. A factory that throws would replace the whole app with an error page.
const OPENING = `// Built from client/ by scripts/build-client.js. Do not edit.
window.__ModuleLoader__.load({ id: "dsh-diet", factory(require) { try {
const module = {};`
const CLOSING = `return module.exports;
} catch (error) {
  console.error("dsh-diet: the web UI could not load", error);
  return { apply() {} };
} } });`

const { outputFiles } = await build({
  absWorkingDir: fileURLToPath(root),
  entryPoints: ['client/index.tsx'],
  bundle: true,
  write: false,
  format: 'cjs',
  target: 'es2022',
  charset: 'utf8',
  loader: { '.css': 'text' },
  external: ['react', '@tanstack/react-virtual'],
  banner: { js: OPENING },
  footer: { js: CLOSING },
})
const fresh = outputFiles.map((file) => file.text).join('')

if (!process.argv.includes('--check')) {
  writeFileSync(bundle, fresh)
} else if (readFileSync(bundle, 'utf8') !== fresh) {
  console.error('client.js does not match client/ and locale/. Run: node scripts/build-client.js')
  process.exitCode = 1
}
