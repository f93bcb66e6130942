// Real work for a core, the same on every machine. Each job resolves to all that the core gave back.
import { createHash } from 'node:crypto'
import { Mirror } from '../../host/core/mirror.js'
import { trim } from '../../host/hooks/output/trim.js'

function randomNumbers(seed) {
  return (below) => {
    seed = (Math.imul(seed, 1664525) + 1013904223) >>> 0
    return Math.floor((seed / 2 ** 32) * below)
  }
}

const ROUTE = { provider: 'deepseek-official', model: 'deepseek-flash', window: 1_000_000, maxTokens: 256_000 }
const WORDS = ['parser', 'cache', '数据库', 'socket', 'naïve', 'index', '🧪', 'worker', '连接', 'schema']

function buildLog(seed, lines) {
  const random = randomNumbers(seed)
  const word = () => WORDS[random(WORDS.length)]
  const common = [
    () => `\x1b[32m   Compiling\x1b[0m ${word()}-${word()} v${random(9)}.${random(30)}.0`,
    () => `2026-01-02T03:${10 + random(50)}:00Z INFO ${word()} took ${random(900)} ms   \r`,
    () => `test ${word()}::case_${random(5000)} ... ok`,
    () => `10%\r${random(100)}%`,
    () => 'warning: retrying\n'.repeat(random(9)),
  ]
  const rare = [
    () => `error[E0${random(999)}]: no field \`${word()}\`\n --> src/${word()}.rs:${random(400)}:9\n  |`,
    () => `Traceback (most recent call last):\n  File "${word()}.py", line ${random(90)}\nValueError: ${word()}`,
    () => `错误：${word()} 失败`,
    () => Array.from({ length: 3 + random(600) }, word).join(' '),
  ]
  const line = () => (random(60) === 0 ? rare[random(rare.length)] : common[random(common.length)])()
  return Array.from({ length: lines }, line).join('\n')
}

const many = (count, item) => Array.from({ length: count }, (_, index) => item(index))

const RESULTS = {
  'a short log': ['make', buildLog(1, 200)],
  'a long log': ['make', `${buildLog(2, 12_000)}\n[exit code: 2]`],
  'one line of JSON': ['./hosts', JSON.stringify(many(3000, (id) => ({ id, name: WORDS[id % 10], load: id / 7 })))],
  'a listing': ['find .', many(4000, (n) => `./src/${WORDS[n % 7]}/part${n % 40}/file${n}.rs`).join('\n')],
  'a diff': [
    'git diff',
    many(900, (n) => `diff --git a/${n}.c b/${n}.c\n--- a/${n}.c\n+++ b/${n}.c\n@@ -1 +1 @@\n-old ${n}\n+new\n`).join(
      '',
    ),
  ],
  'one line of emoji': ['./emit', `x${'🧪'.repeat(50_000)}\ud83e`],
}

async function trimResult(core, [command, text]) {
  const archived = []
  async function store(chunks) {
    for await (const chunk of chunks) archived.push(Buffer.from(chunk).toString('latin1'))
    return '/archive/0123456789.txt'
  }
  const call = { tool: 'bash', arguments: { command }, nested: false, isPreviewed: false, archiveDir: '/archive' }
  const { effects, ...outcome } = await trim(core.open(), { call, text, store })
  return { trimmed: outcome.note.charsOut < outcome.note.charsIn, outcome, archived }
}

function conversation(turns) {
  const random = randomNumbers(3)
  const words = (count) => many(count, () => WORDS[random(WORDS.length)]).join(' ')
  const files = many(6, () => many(120, (n) => `export const item${n} = '${words(5)}'`))
  const model = { kind: 'model', provider: ROUTE.provider, model: ROUTE.model }
  const messages = []
  const add = (role, source, content, more) =>
    messages.push({ id: `m${messages.length}`, role, source, content, ...more })
  function step(name, args, text) {
    const id = `c${messages.length}`
    const call = { type: 'tool-call', id, name, arguments: JSON.stringify(args) }
    add('assistant', model, [{ type: 'reasoning', text: `${words(8)}\n${words(300)}` }, call])
    add('tool', { kind: 'tool' }, [{ type: 'text', text }], { toolCallId: id })
  }
  for (let turn = 0; turn < turns; turn++) {
    add('user', { kind: 'user' }, [{ type: 'text', text: words(20) }])
    const file = random(files.length)
    files[file][random(120)] = `// ${words(4)}`
    const lines = files[file].map((line, index) => `${index + 1}: ${line}`).join('\n')
    const content = `<content>\n${lines}\n\n(End of file - total 120 lines)\n</content>`
    step('read', { file_path: `${file}.js` }, `<path>/project/${file}.js</path>\n<type>file</type>\n${content}`)
    step('bash', { command: `make part${turn % 4}` }, buildLog(turn % 9, 80))
    add('assistant', model, [{ type: 'text', text: words(30) }])
  }
  return messages
}

function replay(core, global) {
  const [engine, mirror] = [core.open(), new Mirror()]
  engine.call('configure', {
    global,
    cwd: '',
    archive: { folder: '/archive/', isOutOfReach: false, isFull: false, owner: '' },
  })
  const messages = conversation(30)
  const steps = []
  for (const [length, { role }] of messages.entries()) {
    if (role !== 'assistant') continue
    engine.call('update', mirror.update(messages.slice(0, length), ROUTE))
    const prepared = engine.call('prepare', { purpose: 'step', length, mayPlan: true, unwritten: [] })
    steps.push(createHash('sha256').update(JSON.stringify(prepared)).digest('hex'))
    mirror.apply(prepared)
    // The planner risks a sweep only against what the session has cost.
    const usage = { sent: 10_000 + length * 500, cached: 9000 + length * 500, written: 0, output: 5000 }
    const { attempt } = prepared
    const reply = { time: 0, attempt, fellBack: false, finish: 'stop', usage, saidSomething: true }
    engine.call('observe', reply)
  }
  const originals = [...mirror.files.keys()].map((name) => engine.call('original', name))
  return {
    trimmed: originals.length > 0,
    steps,
    originals,
    report: engine.call('report', { core: 'wasm', warnings: [] }),
  }
}

const EVERY_RULE = { timing: 'always', stripTerminal: true, stripMiddle: true }

export const JOBS = [
  ...Object.entries(RESULTS).map(([name, result]) => [name, (core) => trimResult(core, result)]),
  ['a conversation on default settings', (core) => replay(core, {})],
  ['a conversation under every rule', (core) => replay(core, EVERY_RULE)],
]
