// Floods of hits and long listings from the real tools, on the real DSH.
import assert from 'node:assert/strict'
import { spawnSync } from 'node:child_process'
import { readFileSync } from 'node:fs'
import { test } from 'node:test'
import { bash, boot, call, read } from '../support/dsh.js'
import { archivePath, lines } from './support.js'

const dsh = await boot()
const uses = (count) => lines(count, (at) => `\nconst total${at} = baseFee(parcels[${at}], rates.standard) * weight\n`)
for (const file of [1, 2, 3]) dsh.write(`shop/src/购物车/cart${file}.js`, uses(40).replaceAll('\n\n', '\n\n\n\n'))
dsh.write('shop/src/fee.js', `${uses(30).replaceAll('\n\n', '\n\n\n\n')}export function baseFee(parcel, rate) {}\n`)
dsh.write('shop/vendor/post.js', uses(80).replaceAll('\n\n', '\n\n\n\n'))
dsh.write('more/post.js', uses(300).replaceAll('\n\n', '\n\n\n\n'))
for (let at = 0; at < 90; at++) dsh.write(`site/packages/storefront/src/components/view${at}.tsx`, '')

const results = async (...replies) => (await (await dsh.session()).prompt('Go', replies)).results

function assertThinned(result) {
  assert.ok(result.length < 11_000 && result.includes('export function baseFee'), result.slice(0, 500))
  const hidden = [...result.matchAll(/hits? omitted.* at lines? ([\d ]+)\]/g)].flatMap(([, all]) => all.split(' '))
  assert.equal(hidden.length + result.match(/baseFee\(/g).length, 231)
}

function assertRegrouped(result) {
  assert.match(result, /components\/\n {2}view\d+\.tsx\n {2}view/)
  assert.equal(result.match(/view\d+\.tsx/g).length, 90)
}

test('a flood is thinned and listed in the tab, and the same search at once gets all of it', async () => {
  const [session, search] = [await dsh.session(), call('grep', { pattern: 'baseFee', path: 'shop' })]
  const glob = call('glob', { pattern: '**/*.tsx' })
  const [thinned, again, listing] = (await session.prompt('Go', [search, search, glob])).results
  assertThinned(thinned)
  assert.equal(again.match(/^Line /gm).length, 231)
  assert.equal(readFileSync(archivePath(thinned), 'utf8').length, again.length)
  assertRegrouped(listing)
  const { items } = await (await dsh.fetch(`api/diet/items?sessionId=${session.id}`)).json()
  assert.deepEqual(
    items.map(({ rule, tool }) => `${rule} ${tool}`),
    ['output grep', 'output glob'],
  )
})

test("DSH's count and its file of all matches stay", async () => {
  const [result] = await results(call('grep', { pattern: 'baseFee' }))
  assert.match(result, /^Found 250 of 531 matches\n.* hits omitted /s)
  assert.match(readFileSync(/Full grep result stored at: (.+?)\. /.exec(result)[1], 'utf8'), /^Found 531 matches/)
})

test("a flood that DSH's spill policy has cut is thinned all the same", async () => {
  dsh.write(
    'wide/table.js',
    lines(300, (at) => `\n\n\n\nconst wideFee${at} = '${'x '.repeat(300)}'`),
  )
  const [result] = await results(call('grep', { pattern: 'wideFee' }))
  assert.match(result, /^Found 250 of 300 matches\n.* hits omitted at lines .* 1250\]\n\n\(Full grep result/s)
})

test('the same holds in bash', async () => {
  const [search, listing] = await results(bash('grep -rn baseFee shop'), bash('cd site && find . -type f'))
  assertThinned(search)
  assertRegrouped(listing)
})

test('a file that DSH wants read again gets a pointer if it has not changed', async () => {
  const edit = call('edit', { file_path: 'shop/src/fee.js', old_string: 'total3 =', new_string: 'sum3 =' })
  const steps = [read('shop/src/fee.js'), bash('touch shop/src/fee.js'), edit, read('shop/src/fee.js')]
  const [first, , refusal, second] = await results(...steps)
  assert.match(refusal, /changed since it was read/)
  assert.ok(second.length * 4 < first.length && second.includes(' omitted: same as read fee.js lines '), second)
})

const hasPwsh = !spawnSync('pwsh', ['-Version']).error

test('and in PowerShell, with its error records', { skip: !hasPwsh && 'pwsh is not on PATH' }, async () => {
  await dsh.restart({
    env: { POWERSHELL_TELEMETRY_OPTOUT: '1', POWERSHELL_UPDATECHECK: 'Off' },
    patch: ['bash-sandbox', 'pwsh-sandbox', 'tool-pwsh'].map((id) => ({ id, disabled: id.startsWith('bash') })),
  })
  const pwsh = (command) => call('pwsh', { description: 'Run a command', command })
  const [search, listing, errors] = await results(
    pwsh('Set-Location shop; Get-ChildItem -Recurse -File | Select-String -Pattern baseFee | Out-String -Width 300'),
    pwsh('Get-ChildItem site -Recurse -File | Select-Object FullName | Format-Table | Out-String -Width 300'),
    pwsh('1..80 | ForEach-Object { Remove-Item "构建/part$_.dll" }'),
  )
  assertThinned(search)
  assertRegrouped(listing)
  assert.match(errors, /78 more failures like `Remove-Item: .*part80\.dll/s)
})
