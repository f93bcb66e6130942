// Where the whole text of a cut result goes if the archive is out of reach.

/**
 * DSH's own store, for tools that run where the archive is out of reach.
 * @param {import('../../dsh.js').Services['spillStore'] | undefined} service
 * @param {{ sessionId: string, toolName: string, callId: string }} call
 * @returns {import('./trim.js').Store}
 */
export function spillStore(service, { sessionId, toolName, callId }) {
  return async (chunks) => {
    if (!service) throw new Error("the model's tools cannot reach the archive, and DSH has no spill store")
    const all = []
    for await (const chunk of chunks) all.push(Buffer.from(chunk))
    const { locator } = await service.saveText({
      owner: { sessionId },
      source: { kind: 'tool', toolName, callId, label: 'result' },
      suggestedName: `${toolName}.txt`,
      content: Buffer.concat(all).toString(),
    })
    return locator
  }
}
