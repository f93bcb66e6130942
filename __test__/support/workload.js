// Real work for a core, the same on every machine. Each job resolves to all that the core gave back.
import { trim } from '../../host/output/trim.js'

function randomNumbers(seed) {
  return (below) => {
    seed = (Math.imul(seed, 1664525) + 1013904223) >>> 0
    return Math.floor((seed / 2 ** 32) * below)
  }
}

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
  const settings = core.open().call('resolveSettings', [])
  const archived = []
  async function store(chunks) {
    for await (const chunk of chunks) archived.push(Buffer.from(chunk).toString('latin1'))
    return '/archive/0123456789.txt'
  }
  const call = { tool: 'bash', arguments: { command }, nested: false, archiveDir: '/archive' }
  const outcome = await trim(core, { settings, call, text, parts: (body) => [body], store })
  return { trimmed: outcome.charsOut < outcome.charsIn, outcome, archived }
}

export const JOBS = Object.entries(RESULTS).map(([name, result]) => [name, (core) => trimResult(core, result)])
