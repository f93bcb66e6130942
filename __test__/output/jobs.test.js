// Background jobs on the real DSH: each poll has all that is new since the last one, and nothing else.
import assert from 'node:assert/strict'
import { existsSync, readFileSync, renameSync, statSync, truncateSync } from 'node:fs'
import { join } from 'node:path'
import { test } from 'node:test'
import { setTimeout } from 'node:timers/promises'
import { bash, boot, call } from '../support/dsh.js'
import { archivePath, assertCut, buried, ERROR, lines } from './support.js'

/** Prints each pair of files as it appears. */
const WATCHER = `
n=0
while :; do
  until [ -e "$1/$n.go" ]; do sleep 0.02; done
  cat "$1/$n.out"; cat "$1/$n.err" >&2
  touch "$1/$n.done"
  n=$((n + 1))
done
`
const DROPPED = /\n\[some output was dropped from memory; full output: (.+)\]\n/
/** More than the 64 MiB that DSH lets a spill file have. */
const FLOOD = `yes '${'a line of a flood '.repeat(5)}' | head -c 68000000`

const failing = buried(400_000)
const passing = (name) => lines(20_000, (at) => `${name} unit ${at} passed`)

const dsh = await boot({ settings: { dedupeReads: false, stripOldResults: false } })
dsh.write('watch.sh', WATCHER)

async function until(isMet) {
  for (let tries = 0; !(await isMet()); tries++) {
    assert.ok(tries < 1500, `timed out waiting for ${isMet}`)
    await setTimeout(20)
  }
}

/** A job that prints when it is told to. */
class Watcher {
  #runs = 0

  constructor(session) {
    this.session = session
  }

  static async start() {
    const watcher = new Watcher(await dsh.session())
    await watcher.launch({ run_in_background: true })
    return watcher
  }

  async launch(options) {
    const result = await this.result(bash(`sh watch.sh ${this.session.id}`, options))
    this.id = /background job ([\w-]+)/.exec(result)[1]
    return result
  }

  async result(reply) {
    return (await this.session.prompt('Go on', [reply])).results.at(-1)
  }

  poll(options) {
    return this.result(call('job_output', { job_id: this.id, ...options }))
  }

  kill() {
    return this.result(call('job_kill', { job_id: this.id }))
  }

  /** Returns the file that appears once the run is printed. */
  queue(out, err = '') {
    const run = join(this.session.id, `${this.#runs++}`)
    dsh.write(`${run}.out`, out)
    dsh.write(`${run}.err`, err)
    dsh.write(`${run}.go`, '')
    return join(dsh.workspace, `${run}.done`)
  }

  /** Resolves once DSH has copied the run into the job's buffer, which it does every 150 ms. */
  async print(out, err) {
    const done = this.queue(out, err)
    await until(() => existsSync(done))
    await dsh.evaluate(async () => {
      for (const _ of [1, 2, 3]) await new Promise((resolve) => globalThis.setTimeout(resolve, 160))
    })
  }

  spillPaths() {
    return this.session.evaluate((ctx, agent) => ctx.get('jobs').list(agent.id)[0].output.spillPaths)
  }
}

/** Runs a test with a watcher, and ends the job. */
function watching(name, body, start = Watcher.start) {
  test(name, async () => {
    const watcher = await start()
    try {
      await body(watcher)
    } finally {
      await watcher.kill()
    }
  })
}

const archived = (result) => readFileSync(archivePath(result), 'utf8')

function assertArchived(result, whole) {
  const text = archived(result)
  assert.ok(text === whole, `${text.length} characters and not ${whole.length}, from: ${text.slice(0, 80)}`)
}

/** Asserts that the result stands for no more than what DSH kept of `whole`. */
function assertOnlyInHand(result, whole) {
  const text = archived(result)
  assert.ok(text.length < whole.length && text.endsWith(whole.slice(-1000)), text.slice(0, 80))
  assert.match(result, DROPPED)
}

watching('a failure is not shown again once the watcher has passed', async (watcher) => {
  await watcher.print(failing)
  assertCut(await watcher.poll(), failing)
  await watcher.print(passing('second'))
  const second = await watcher.poll()
  assert.ok(!second.includes(ERROR))
  assertArchived(second, passing('second'))
  assert.equal(await watcher.poll(), '(no new output)\n[status: running]')
})

watching('each stream goes on from its own place, also after polls that dropped nothing', async (watcher) => {
  await watcher.print('开始 watching\n', '警告: slow disk\n')
  assert.equal(await watcher.poll(), '开始 watching\n[stderr]\n警告: slow disk\n[status: running]')
  await watcher.print(failing, 'one warning\n')
  assertCut(await watcher.poll(), `${failing}[stderr]\none warning\n`)
  await watcher.print('idle\n')
  assert.equal(await watcher.poll(), 'idle\n[status: running]')
  await watcher.print('', failing)
  assertCut(await watcher.poll(), `[stderr]\n${failing}`)
  await watcher.print(`[stderr]\n${passing('out')}`, passing('err'))
  assertArchived(await watcher.poll(), `[stderr]\n${passing('out')}[stderr]\n${passing('err')}`)
})

watching('runs that print the same text, and overflow the buffer between two polls, are all there', async (watcher) => {
  await watcher.print(failing)
  await watcher.poll()
  await watcher.print('', failing)
  for (let run = 0; run < 5; run++) await watcher.print(failing)
  assertArchived(await watcher.poll(), `${failing.repeat(5)}[stderr]\n${failing}`)
})

watching(
  'a call that is moved to the background has its output so far, and the first poll has the rest',
  async (watcher) => {
    watcher.queue(failing)
    const moved = await watcher.launch({ timeoutMs: 2000 })
    assertCut(moved, failing)
    assert.match(moved, /\n\[still running after 2000ms; /)
    await watcher.print(passing('later'))
    assertArchived(await watcher.poll(), passing('later'))
  },
  async () => new Watcher(await dsh.session()),
)

watching('what a job prints between a poll and its result goes to the next poll', async (watcher) => {
  await watcher.print(failing)
  const [held, release] = ['held', 'release'].map((name) => join(dsh.workspace, name))
  await dsh.evaluate(
    (ctx, held, release) => {
      const { existsSync, writeFileSync } = process.getBuiltinModule('node:fs')
      const hold = async (_exec, _result, next) => {
        stop()
        writeFileSync(held, '')
        while (!existsSync(release)) await new Promise((resolve) => globalThis.setTimeout(resolve, 20))
        return next()
      }
      const stop = ctx.on('tools/post-execute', hold, { prepend: true })
    },
    held,
    release,
  )
  const first = watcher.poll()
  await until(() => existsSync(held))
  await watcher.print(passing('meanwhile'))
  dsh.write('release', '')
  assertCut(await first, failing)
  assertArchived(await watcher.poll(), passing('meanwhile'))
})

test('the polls of a job that never pauses add up to its output', async () => {
  const watcher = new Watcher(await dsh.session())
  const script = `n=0; until [ -e enough ]; do seq -f 'row %.0f' $((n + 1)) $((n += 15000)); sleep 0.03; done; echo $n >rows`
  const started = await watcher.result(bash(script, { run_in_background: true }))
  watcher.id = started.split(' ').at(-1)
  const results = []
  await until(async () => {
    results.push(await watcher.poll())
    return results.filter((result) => DROPPED.test(result)).length === 4
  })
  dsh.write('enough', '')
  results.push(await watcher.poll({ wait: true }))
  const textOf = (result) =>
    archivePath(result) ? archived(result) : result.replace(/^(\(no new |\[status: ).*/gm, '')
  // A poll can end within a line.
  const polled = results.map(textOf).join('').replaceAll('\n', '')
  const printed = lines(Number(readFileSync(join(dsh.workspace, 'rows'))), (at) => `row ${at + 1}`).replaceAll('\n', '')
  assert.ok(polled === printed, `${polled.length} characters and not ${printed.length}`)
})

watching('a kill reads nothing, and the poll after it has the rest', async (watcher) => {
  await watcher.print(passing('first'))
  await watcher.poll()
  await watcher.print(failing)
  assert.equal(await watcher.kill(), `requested cancellation of job ${watcher.id}`)
  const last = await watcher.poll({ wait: true })
  assertCut(last, failing)
  assert.match(last, /\[status: killed/)
})

watching('switched on between two polls, it knows where the first ended', async (watcher) => {
  await watcher.session.command('/diet off')
  await watcher.print(failing)
  assert.equal(archivePath(await watcher.poll()), undefined)
  await watcher.print(passing('second'))
  await watcher.session.command('/diet on')
  assertArchived(await watcher.poll(), passing('second'))
})

watching('loaded between two polls, it uses the text in hand for one poll', async (watcher) => {
  /** Tells whether DSH's registry is wrapped afterwards. */
  const setDisabled = (disabled) =>
    dsh.evaluate(async (ctx, disabled) => {
      const loader = ctx.get('loader')
      await [...loader.entries()].find(({ options }) => options.id === 'dsh-diet').update({ disabled })
      await loader.await()
      return Object.hasOwn(ctx.get('jobs'), 'read')
    }, disabled)
  assert.equal(await setDisabled(true), false)
  await watcher.print(failing)
  await watcher.poll()
  assert.equal(await setDisabled(false), true)
  await watcher.print(passing('second'))
  assertOnlyInHand(await watcher.poll(), passing('second'))
  await watcher.print(passing('third'))
  assertArchived(await watcher.poll(), passing('third'))
})

watching('after bytes that cannot be counted, it uses the text in hand for one poll', async (watcher) => {
  await watcher.print(Buffer.from('d\xe9j\xe0 vu\n', 'latin1'))
  await watcher.poll()
  await watcher.print(passing('second'))
  assertOnlyInHand(await watcher.poll(), passing('second'))
  await watcher.print(passing('third'))
  assertArchived(await watcher.poll(), passing('third'))
})

watching('a spill file that is short, or gone, gives way to the text in hand', async (watcher) => {
  await watcher.print(passing('first'))
  const [path] = await watcher.spillPaths()
  truncateSync(path, statSync(path).size - 10)
  assertOnlyInHand(await watcher.poll(), passing('first'))
  await watcher.print(passing('second'))
  renameSync(path, `${path}.moved`)
  assertOnlyInHand(await watcher.poll(), passing('second'))
})

test("a stream past DSH's cap has no file, and the other stream is still recovered", async () => {
  const watcher = new Watcher(await dsh.session())
  dsh.write('failing.out', failing)
  dsh.write('flood.sh', `seq -f 'row %g' 20000; ${FLOOD}; echo; seq -f 'last %g' 20000; cat failing.out >&2`)

  const foreground = archived(await watcher.result(bash('sh flood.sh')))
  assert.ok(foreground.endsWith(`last 20000\n\n[output truncated; full output: (unavailable)]\n[stderr]\n${failing}`))
  assert.ok(!foreground.includes('row 1\n'))

  watcher.id = (await watcher.result(bash('sh flood.sh', { run_in_background: true }))).split(' ').at(-1)
  const result = await watcher.poll({ wait: true })
  assert.ok(archived(result).endsWith(`last 20000\n[stderr]\n${failing}`))
  assert.match(DROPPED.exec(result)[1], /^[^,]+-stderr\.log$/)
})
