// What the model is told is true, where that rests on DSH's own tools, presets and log.
import assert from 'node:assert/strict'
import { existsSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { test } from 'node:test'
import { bash, boot, call, read } from '../support/dsh.js'
import { archived, archivePath, eager, lines, set, work, works } from './support.js'

const dsh = await boot()
const onDisk = (name) => readFileSync(join(dsh.workspace, name), 'utf8')
const write = (file_path, content) => call('write', { file_path, content })
const program = (code) => call('run_code', { description: 'Run a program', code })
const idle = (steps) => Array.from({ length: steps }, (_, n) => bash(`echo ${n}`))

async function sweptNow(session) {
  await set(session, { keepRecentSteps: 1 })
  await session.command('/diet now')
  return (await session.prompt('Go on.')).results
}

test('a ranged read points at lines of the file, and keeps the offset from which to go on', async () => {
  dsh.write('a.js', lines('file', 200))
  const part = read('a.js', { offset: 100, limit: 20 })
  const { results } = await (await dsh.session()).prompt('Look.', [part, part])
  assert.match(results[1], /\n100: .*\n\[18 lines omitted: same as read a\.js lines 101-118\]\n119: .*\n\n.*offset=120/)
})

test('a read after a cut `cat` of the same file keeps its line numbers', async () => {
  dsh.write('big.py', lines('long module', 1200))
  const { results } = await (await dsh.session()).prompt('Look.', [
    bash('cat big.py'),
    read('big.py', { offset: 1175 }),
  ])
  assert.ok(results[0].length < onDisk('big.py').length)
  assert.equal(results[1].match(/^\d+: /gm).length, 26)
})

test('a repeated crash shows its message both times', async () => {
  const crash = bash(`seq -f 'loading the part with the number %g' 60; echo 'heap is corrupt at 0x10'; kill -9 $$`)
  const { results } = await (await dsh.session()).prompt('Run.', [crash, ...idle(3), crash])
  assert.match(results[4], /omitted: same as[\s\S]*heap is corrupt at 0x10\n\[killed by signal/)
})

test('a marker is not saved in a file, and the next read has the text that it stood for', async () => {
  dsh.write('source.txt', lines('source', 30))
  const cat = bash('cat source.txt')
  const copy = ({ results }) => write('copy.txt', results.at(-1))
  const { results } = await (await dsh.session()).prompt('Copy it.', [cat, cat, copy, cat, copy])
  assert.match(results[1], /omitted: same as/)
  assert.match(results[2], /^Error: nothing was written\. The new text holds \[\d+ lines omitted: same as bash/)
  assert.equal(onDisk('copy.txt'), onDisk('source.txt'))
})

test('nor is one saved by a command, an edit or a program, until the model insists', async () => {
  dsh.write('source.txt', lines('source', 30))
  dsh.write('target.txt', 'to do\n')
  const session = await dsh.session()
  const [, pointed] = (await session.prompt('Look.', [bash('cat source.txt'), bash('cat source.txt')])).results
  const edit = call('edit', { file_path: 'target.txt', old_string: 'to do\n', new_string: pointed })
  await session.prompt('Copy it.', [
    read('target.txt'),
    bash(`cat > here.txt <<'EOF'\n${pointed}EOF`),
    ...idle(1),
    edit,
  ])
  assert.deepEqual([existsSync(join(dsh.workspace, 'here.txt')), onDisk('target.txt')], [false, 'to do\n'])
  await session.prompt('Quote that very note.', [edit, edit])
  assert.equal(onDisk('target.txt'), pointed)

  const cat = program(`return (await tools.bash({ description: 'Show', command: 'cat source.txt' })).stdout.text`)
  const copy = ({ results }) =>
    program(`await tools.write(${JSON.stringify({ file_path: 'nested.txt', content: results.at(-1) })})`)
  const { results } = await (await dsh.session({ preset: 'ptc' })).prompt('Copy it.', [cat, cat, copy])
  assert.match(results[2], /nothing was written/)
  assert.equal(existsSync(join(dsh.workspace, 'nested.txt')), false)
})

test('text that only looks like a marker is written', async () => {
  const content = 'The log says:\n[18 lines omitted: same as read src/pay.rs lines 11-28]\n'
  await (await dsh.session()).prompt('Write the manual.', [write('manual.md', content)])
  assert.equal(onDisk('manual.md'), content)
})

test('the digest of a file that was edited since sends the model to the file', async () => {
  dsh.write('pay.js', `${lines('payment', 80)}const rate = 990\n`)
  const session = await dsh.session()
  const edit = call('edit', { file_path: 'pay.js', old_string: '990', new_string: '900' })
  await session.prompt('Mend the rate.', [read('pay.js'), edit, ...idle(5)])
  const [digest] = await sweptNow(session)
  assert.match(digest, /pay\.js has changed since, so read it again/)
  assert.doesNotMatch(digest, /rate = 990/)
})

test("digests keep a glob's frame, a log's newest commits, a diff's files and a job's error", async () => {
  for (let n = 0; n < 150; n++) dsh.write(`repo/many/part-${n}.txt`, 'x\n')
  const git = 'git -c user.name=a -c user.email=a@example.com -c commit.gpgsign=false'
  const commits = `for n in $(seq 30); do ${git} commit -q --allow-empty -m "Change the part with the number $n"; done`
  const changes = ['one', 'two', 'three'].map((name) => `seq -f 'new line %g of the ${name} file' 30 > ${name}.txt`)
  const errors = `seq -f "src/a.ts(%g,1): error TS2322: Type 'string' is not assignable to type 'number'." 30`
  const session = await dsh.session()
  await session.prompt('Look around.', [
    bash(`cd repo && git init -q && touch {one,two,three}.txt && git add *.txt && ${commits}; ${changes.join('; ')}`),
    call('glob', { pattern: 'repo/many/*.txt' }),
    bash('cd repo && git log --oneline'),
    bash('cd repo && git diff'),
    bash(`${errors}; seq -f 'cleaning up the part %g' 30; exit 2`, { run_in_background: true }),
    ({ results }) => call('job_output', { job_id: /bash-\w+/.exec(results.at(-1))[0], wait: true }),
    ...idle(5),
  ])
  const [, glob, log, diff, , job] = await sweptNow(session)
  assert.ok([log, diff, job].every(archivePath))
  assert.match(glob, /Showing 100 of 150/)
  assert.match(log, /^\w+ Change the part with the number 30\n/)
  assert.match(diff, /one\.txt[\s\S]*three\.txt[\s\S]*two\.txt/)
  assert.match(job, /src\/a\.ts\(1,1\): error TS2322[\s\S]*with errors[\s\S]*exit code: 2/)
})

test('a result that was cut and then swept names one file, which has all of it', async () => {
  const session = await dsh.session()
  await session.prompt('Run.', [bash("seq -f 'row %g of the table' 20000"), ...idle(5)])
  const [digest] = await sweptNow(session)
  const paths = [...new Set(digest.match(/\/\S+\.txt/g))]
  assert.deepEqual([paths.length, readFileSync(paths[0], 'utf8').split('\n').length], [1, 20_001])
  assert.ok(digest.length < (await session.messages()).find(({ role }) => role === 'tool').content[0].text.length)
})

test('under the ptc preset a skill and a named file stay, also after a restart, and a log goes', async () => {
  dsh.write(
    '.dsh/skills/release/SKILL.md',
    `---\nname: release\ndescription: How to release.\n---\n${lines('skill', 70)}`,
  )
  dsh.write('RULES.md', lines('rule', 70))
  const session = await dsh.session({ preset: 'ptc' })
  const run = (command) =>
    program(`return (await tools.bash(${JSON.stringify({ description: 'Run', command })})).stdout.text`)
  const { results } = await session.prompt('Release it, by RULES.md.', [
    program(`return (await tools.skill({ name: 'release' })).content`),
    program(`return (await tools.read({ file_path: 'RULES.md' })).lines.map(({ text }) => text).join('\\n')`),
    run("seq -f 'the job goes on with its line number %g' 60"),
    ...idle(6).map((_, n) => run(`echo ${n}`)),
  ])
  assert.ok(results[0].includes(lines('skill', 69)) && results[1].includes(lines('rule', 69)))
  await dsh.restart()
  const [skill, rules, log] = await sweptNow(session)
  assert.deepEqual([skill, rules, archived(log)], results.slice(0, 3))
})

test("a background workflow's answer stays", async () => {
  const script = `return Array.from({ length: 60 }, (_, n) => 'the audit has found its fault number ' + n)`
  const session = await eager(dsh)
  const { results } = await session.prompt('Audit it with a workflow.', [
    call('workflow', { script, meta: { name: 'audit', description: 'Audits.' }, run_in_background: true }),
    ({ results }) => call('job_output', { job_id: /workflow-\w+/.exec(results.at(-1))[0], wait: true }),
    ...works('job', 6),
  ])
  assert.equal(results[1].match(/the audit has found its fault number/g).length, 60)
  assert.ok(archivePath(results[2]))
})

test('a file that a person named stays whole, while another that was read with it goes', async () => {
  dsh.write('PLAN.md', lines('plan', 80))
  dsh.write('other.md', lines('other page', 80))
  const session = await eager(dsh)
  const steps = [read('PLAN.md'), read('other.md'), ...works('job', 20)]
  const { results } = await session.prompt('Follow PLAN.md to the letter.', steps)
  assert.equal(results[0], session.requests[1].results[0])
  assert.ok(archivePath(results[1]))
})

test('a file that `git show` printed is kept as long as one that was read', async () => {
  dsh.write('shown/a.py', lines('module', 80))
  const commit = 'git -c user.name=a -c user.email=a@example.com -c commit.gpgsign=false commit -qm Start'
  const session = await eager(dsh)
  const steps = [bash(`cd shown && git init -q && git add . && ${commit}`), bash('cd shown && git show HEAD:a.py')]
  const { results } = await session.prompt('Look.', [...steps, work('job'), work('task')])
  assert.deepEqual([results[1], archived(results[2])], [lines('module', 80), lines('job', 60)])
})

test('a read of the archive through ~ is answered in full, however often', async () => {
  await dsh.restart({ env: { HOME: dsh.workspace } })
  await dsh.configure({ archiveDir: '~/kept' })
  const session = await eager(dsh)
  const follow = ({ results }) => bash(`cat ${archivePath(results[0]).replace(dsh.workspace, '~')}`)
  await session.prompt('Work.', works('job', 2))
  await set(session, { timing: 'auto', keepRecentSteps: 20 })
  const { results, raw } = await session.prompt('Look back.', [follow, ...idle(3), follow])
  assert.match(raw, /cat ~\/kept\//)
  assert.deepEqual([results[2], results.at(-1)], [lines('job 0', 60), lines('job 0', 60)])
})
