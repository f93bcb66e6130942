// The `tools/pre-execute` seam: refuses a call that would save one of our markers in place of the text it stands for.

/** @param {import('../sessions.js').Sessions} sessions */
export function guardMarkers(sessions) {
  sessions.plugin.ctx.on('tools/pre-execute', async ({ agent, name, arguments: given }, next) => {
    try {
      const call = { tool: name, arguments: JSON.stringify(given ?? null) }
      const reason = agent && sessions.of(agent.session).sync().call('checkCall', call)
      if (reason) return { kind: 'deny', reason }
    } catch (error) {
      sessions.plugin.warnings.fault('checkCall', error)
    }
    return next()
  })
}
