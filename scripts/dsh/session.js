// One conversation in a running DSH. Functions given to `evaluate` run inside DSH, so they see nothing of this file.

/** @typedef {import('./model.js').Step} Step */

export class Session {
  #dsh

  /** @param {import('./dsh.js').Dsh} dsh @param {string} id */
  constructor(dsh, id) {
    this.#dsh = dsh
    this.id = id
  }

  /** @param {import('./model.js').Request['purpose']} purpose */
  #received(purpose) {
    return this.#dsh.model.requests.filter((request) => request.sessionId === this.id && request.purpose === purpose)
  }

  get requests() {
    return this.#received('step')
  }

  get compactions() {
    return this.#received('compaction')
  }

  get titles() {
    return this.#received('title')
  }

  /** @param {(ctx: any, agent: any, ...args: any[]) => unknown} action @param {unknown[]} args */
  evaluate(action, ...args) {
    return this.#dsh.evaluate(
      async (ctx, id, source, args) => {
        const { agent, error } = await ctx.sessionController.resolveAgent(id)
        if (error) throw error
        return new Function(`return ${source}`)()(ctx, agent, ...args)
      },
      this.id,
      String(action),
      args,
    )
  }

  /** Runs one turn, and returns how it ended. @param {string} text @param {Step[]} [replies] */
  async attempt(text, replies = []) {
    const { model } = this.#dsh
    const script = model.script(replies, { sessionId: this.id, prompt: text })
    try {
      const reason = await this.evaluate(runTurn, text)
      return { ...reason, unusedReplies: script.steps.length }
    } finally {
      model.drop(script)
    }
  }

  /** Runs one turn, which must complete, and returns its last request. @param {string} text @param {Step[]} [replies] */
  async prompt(text, replies) {
    const end = await this.attempt(text, replies)
    if (end.kind !== 'completed' || end.unusedReplies > 0)
      throw new Error(`the turn ended early: ${JSON.stringify(end)}`)
    return this.requests[this.requests.length - 1]
  }

  /** @param {string} line @returns {Promise<{ kind: string, text: string, commandId: string }>} */
  command(line) {
    return this.evaluate(async (ctx, agent, line) => {
      const done = await ctx.commands.execute(agent, line, [], new AbortController().signal)
      if (!done) throw new Error(`no such command: ${line}`)
      return { ...done.result, commandId: done.commandId }
    }, line)
  }

  async fork() {
    const { sessionId } = await this.evaluate((ctx, agent) => ctx.sessionController.fork({ sessionId: agent.id }))
    return new Session(this.#dsh, sessionId)
  }

  /** @param {{ provider: string, model: string }} route */
  async selectModel({ provider, model }) {
    await this.evaluate((ctx, agent, route) => ctx.sessionController.selectModel({ sessionId: agent.id, ...route }), {
      provider,
      model,
    })
  }

  /** @returns {Promise<any[]>} */
  messages() {
    return this.evaluate((_ctx, agent) => agent.session.deriveMessages())
  }

  /** @returns {Promise<any[]>} */
  events() {
    return this.evaluate((_ctx, agent) => agent.session.snapshotEvents())
  }
}

/** @param {any} ctx @param {any} agent @param {string} text */
async function runTurn(ctx, agent, text) {
  const ended = new Promise((resolve) => {
    const stop = ctx.on(
      'session/event',
      (/** @type {any} */ session, /** @type {any} */ event) => {
        if (session.id !== agent.id || event.type !== 'turn/end') return
        stop()
        resolve(event.data.reason)
      },
      { global: true },
    )
  })
  const prompt = {
    requestId: crypto.randomUUID(),
    sessionId: agent.id,
    mode: 'queue',
    content: [{ type: 'text', text }],
  }
  await ctx.sessionController.prompt(prompt, new AbortController().signal)
  const reason = await ended
  do await agent.whenIdle()
  while (await ctx.subagents.waitForChildren(agent))
  return reason
}
